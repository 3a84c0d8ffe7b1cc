for (const replay of document.querySelectorAll(".replay")) {
  const slider = replay.querySelector("input");
  const show = () => {
    for (const stone of replay.querySelectorAll("[data-turn]")) {
      const turn = Number(stone.dataset.turn);
      stone.style.display = turn > slider.valueAsNumber ? "none" : "";
      stone.classList.toggle("latest", turn === slider.valueAsNumber);
    }
    replay.querySelector("output").value = `Move ${slider.value} of ${slider.max}`;
  };
  for (const button of replay.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.step);
      show();
    });
  }
  slider.addEventListener("input", show);
  show();
}

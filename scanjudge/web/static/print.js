// The print page. Whatever it shows, a picture or an error, is about the choice that the form holds now.

import { queryOf, setUpBoardForm } from "./board-form.js";
import { $, attempt, complain } from "./dom.js";
import { download } from "./server.js";

const NO_ANSWER = "The server sent no preview: check the connection, and try again.";
const WRONG_CHOICE = 400;
const form = $("#board");
const picture = $("#preview");
const figure = picture.parentNode;
let shown = null; // the choice whose preview is up, or whose refusal

const choice = () => `${queryOf(form, "kit", "copies")}`;

/** `final` is whether asking again would give the same. */
async function previewOf(query) {
  try {
    const answer = await fetch(`/api/preview.png?${query}`);
    if (answer.ok) return { blob: await answer.blob(), final: true };
    return { trouble: (await answer.json()).error, final: answer.status === WRONG_CHOICE };
  } catch {
    return { trouble: NO_ANSWER };
  }
}

function tell(trouble, mayRetry) {
  $("#no-preview").textContent = trouble ?? "";
  $("#preview-again").hidden = !mayRetry;
}

/** One request at a time, however fast the choice changes. */
async function showPreview() {
  const query = choice();
  if (query === shown || figure.hasAttribute("aria-busy")) return;
  shown = null;
  tell();
  figure.setAttribute("aria-busy", "true");
  const { blob, trouble, final } = await previewOf(query);
  figure.removeAttribute("aria-busy");
  if (query !== choice()) return showPreview();
  if (final) shown = query;
  tell(trouble, !final);
  picture.hidden = !blob;
  if (!blob) return;
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(blob);
  picture.alt = `The sheet for ${form.elements.game.selectedOptions[0].text}, size ${form.elements.size.value}`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const query = `${queryOf(form)}`;
  const unlessStale = (error) => query === `${queryOf(form)}` && Promise.reject(error);
  attempt($("button", form), () => download(`/api/board.pdf?${query}`).catch(unlessStale));
});

$("#preview-again").addEventListener("click", showPreview);
$("details", form).open = matchMedia("(min-width: 56rem)").matches;
setUpBoardForm(form).then(() => {
  form.addEventListener("input", () => {
    complain(null);
    showPreview();
  });
  showPreview();
}, complain);

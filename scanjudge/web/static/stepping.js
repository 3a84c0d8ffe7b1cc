// Stepping through a numbered game, on a clean board that is drawn over the photo.

import { $, button, html, put, svg } from "./dom.js";
import { changed, desk } from "./photos.js";
import { pause } from "./presses.js";
import { distance } from "./shapes.js";

const slider = $("#stepping input");
const lastOf = ({ result }) => result.moves.at(-1).number;

function goTo(photo, turn) {
  photo.passing.step = { turn: Math.max(0, Math.min(turn, lastOf(photo))) };
  changed(photo);
}

/** Not on a board with links, as the numbers do not say when each was drawn. */
export function stepOffer(photo) {
  const onclick = () => {
    pause();
    goTo(photo, 1);
    $("[data-step='1']").focus({ preventScroll: true });
  };
  return photo.result.moves && !Object.keys(photo.board.links).length && button({ id: "step-through", onclick }, "Step through the game");
}

function words(photo, turn) {
  const { moves, ticked } = photo.result;
  const made = moves.filter(({ number }) => number === turn);
  if (!made.length) return [html("b", {}, "The start"), `, before ${lastOf(photo)} moves.`];
  const swap = turn === 1 && ticked.includes("swapped") && " Then sides were swapped.";
  return [html("b", {}, `Move ${turn} of ${lastOf(photo)}`), `: ${made[0].mark} at ${made.map(({ cell }) => cell).join(" and ")}.`, swap];
}

function stone({ cells }, { number, cell, mark }, latest) {
  const { at, outline } = cells[cell];
  const middles = outline.map((point, k) => point.map((value, axis) => (value + outline.at(k - 1)[axis]) / 2));
  const size = 0.72 * Math.min(...middles.map((middle) => distance(middle, at)));
  return svg(
    "g",
    { class: `stone by-${mark}${latest ? " latest" : ""}`, transform: `translate(${at.join(" ")})` },
    mark === "X" ? svg("rect", { x: -size, y: -size, width: 2 * size, height: 2 * size, rx: size / 4 }) : svg("circle", { r: 1.1 * size }),
    svg("text", { "font-size": (number > 99 ? 0.95 : 1.3) * size }, number),
  );
}

export const stepping = {
  panel: $("#stepping"),
  apart: true,

  hint: () => "X is a square, and O a disc.",

  tap(photo, spot) {
    const move = photo.result.moves.find(({ cell }) => cell === spot.cell);
    if (move) goTo(photo, move.number);
  },

  doubt: () => undefined,

  render(photo, viewer) {
    const { board, result, passing } = photo;
    const { turn } = passing.step;
    const played = new Map(result.moves.filter(({ number }) => number <= turn).map((move) => [move.cell, move]));
    const describe = ({ cell }) => `${cell}: ${played.has(cell) ? `${played.get(cell).mark} ${played.get(cell).number}` : "empty"}`;
    viewer.stage(photo, describe, [
      board.spots.map(({ cell }) => svg("polygon", { class: "blank", points: board.cells[cell].outline.join(" ") })),
      [...played.values()].map((move) => stone(board, move, move.number === turn)),
    ]);
    Object.assign(slider, { max: lastOf(photo), value: turn });
    $("[data-step='-1']").setAttribute("aria-disabled", turn === 0);
    $("[data-step='1']").setAttribute("aria-disabled", turn === lastOf(photo));
    put($("#step"), words(photo, turn));
  },
};

slider.addEventListener("input", () => goTo(desk.photo, slider.valueAsNumber));
for (const control of document.querySelectorAll("[data-step]")) {
  control.addEventListener("click", () => goTo(desk.photo, slider.valueAsNumber + Number(control.dataset.step)));
}
$("#stop-stepping").addEventListener("click", () => {
  pause();
  desk.photo.passing.step = null;
  changed(desk.photo);
  $("#step-through").focus();
});

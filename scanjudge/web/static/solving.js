// "Who has the game?", and the way into and out of "Try to break it".

import { Exchange } from "./breaking.js";
import { $, button, html, icon, refill } from "./dom.js";
import { changed, desk } from "./photos.js";
import { tell } from "./telling.js";

const exchange = () => desk.photo.passing.exchange;

export const breaking = {
  panel: $("#breaking"),
  apart: true,
  hint: () => `Can you stop ${exchange().winner}?`,
  tap: (photo, spot) => exchange().tap(spot),
  doubt: () => undefined,
  render: (photo, viewer) => exchange().render(viewer),
};

async function solve(photo, effort) {
  if (photo.passing.waiting) return;
  await tell(photo, () => ({ effort }));
  if (document.activeElement === document.body) ($("#solving button") ?? $("#verdict")).focus({ preventScroll: true });
}

async function tryToBreak(photo, winner) {
  const { passing } = photo;
  const game = new Exchange(photo, winner, () => passing.exchange === game && changed(photo));
  await game.play([]);
  if (!game.plan || desk.photo !== photo || passing.waiting) return;
  passing.exchange = game;
  changed(photo);
  $("#exchange").focus({ preventScroll: true });
}

export function renderSolving(photo) {
  const { result, solvable, drawn_for: shown, more_effort: more, effort } = photo;
  const offer = (words, onclick, kind) => button({ onclick, class: kind, "data-name": words }, words);
  const other = shown === "X" ? "O" : "X";
  const hasGame = shown === (result.solution?.winner ?? result.solution?.turn);
  const offers = [
    solvable && !result.solution && offer("Who has the game?", () => solve(photo, 1)),
    shown && offer(hasGame ? "Try to break it" : `Try it with ${shown} to move`, () => tryToBreak(photo, shown), hasGame && "primary"),
    shown && result.solution.play[other] && offer(`Try it with ${other} to move`, () => tryToBreak(photo, other)),
    more > effort && offer("Search for longer", () => solve(photo, more)),
  ];
  refill($("#solving"), effort !== photo.ruled.effort ? html("p", { class: "note" }, icon("ask"), "Searching…") : offers);
}

$("#unplay").addEventListener("click", () => exchange().play(exchange().moves.slice(0, -1)));
$("#replay").addEventListener("click", () => exchange().play([]));
$("#give-up").addEventListener("click", () => {
  desk.photo.passing.exchange = null;
  changed(desk.photo);
  $("#solving button")?.focus();
});

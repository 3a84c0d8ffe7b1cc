// Files to take away from the table: a board's picture, its game as SGF, and a zip of every game.

import { $, attempt, bytesOf, icon, put } from "./dom.js";
import { changed, desk, read } from "./photos.js";
import { download, patiently, save } from "./server.js";

const stem = ({ file, page, pages, number, boards }) =>
  file.name.replace(/\.[^.]*$/, "") + (pages > 1 ? `.p${page}` : "") + (boards > 1 ? `.b${number}` : "");

export function renderSaving({ sgf, result }) {
  put($("#save-sgf"), icon("download"), `Save the ${result.moves ? "game" : "position"}, as SGF`).hidden = !sgf;
  $("#save-zip").hidden = !sgf || desk.photos.filter((each) => each.sgf || !each.result).length < 2;
}

/** Each page is read first, if it has not been. */
async function saveAll() {
  for (let photo; (photo = desk.photos.find(({ result }) => !result)); changed(photo)) await read(photo);
  const games = desk.photos.filter(({ sgf }) => sgf).map((photo) => ({ title: stem(photo), sgf: photo.sgf }));
  await patiently(() => download("/api/games.zip", "POST", { games }));
}

$("#save").addEventListener("click", () =>
  save(new Blob([bytesOf(desk.photo.overlay)], { type: "image/jpeg" }), `${stem(desk.photo)}.verdict.jpg`),
);
$("#save-sgf").addEventListener("click", () =>
  save(new Blob([desk.photo.sgf], { type: "application/x-go-sgf" }), `${stem(desk.photo)}.sgf`),
);
$("#save-zip").addEventListener("click", ({ currentTarget }) => attempt(currentTarget, saveAll));

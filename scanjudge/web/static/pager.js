// The ways from one board to another: the arrows, the list of all, and the whole picture of a page.

import { $, button, count, html, put, refill, svg } from "./dom.js";
import { desk, ofPage } from "./photos.js";
import { bounds, jpeg } from "./shapes.js";
import { gist, verdictOf } from "./verdict.js";

let go = null;

/** Where a board is in its file, as in ["page 2", "board 3"]. */
export function placeOf({ page, pages, number, boards, result }) {
  const when = result?.time != null && `at ${new Date(result.time * 1000).toISOString().slice(14, 19).replace(/^0/, "")}`;
  return [pages > 1 && `page ${page}`, when, boards > 1 && `board ${number}`].filter(Boolean);
}

export const nameOf = (photo) => [photo.file.name, ...placeOf(photo)].join(", ");

function line(photo, number, detail) {
  const onclick = () => {
    $("#list").close();
    go(photo);
  };
  const words = html("span", {}, gist(photo), photo.game && ` · Game ${photo.game}`, detail && html("small", {}, detail));
  const attributes = { onclick, "aria-current": photo === desk.photo && "true", "data-name": number };
  return html("li", {}, button(attributes, html("b", {}, number), " ", words));
}

function shapes(photo, { outline, places }, size) {
  const { winner } = photo.board ? verdictOf(photo) : {};
  const { middle: [x, y], span } = bounds(outline);
  const [left, top] = [x - 0.38 * span, y].map((at, axis) => Math.min(Math.max(at, 0.05 * size[0]), size[axis] - 0.05 * size[0]));
  const dots = photo.result.chain.filter((id) => places[id]).map((id) => places[id]);
  return svg(
    "g",
    { class: winner && `by-${winner}` },
    svg("polygon", { points: outline.join(" ") }),
    dots.map(([cx, cy]) => svg("circle", { class: "link", cx, cy, r: (0.2 * span) / Math.sqrt(Object.keys(places).length) })),
    svg("circle", { cx: left, cy: top, r: 0.035 * size[0] }),
    svg("text", { x: left, y: top, "font-size": 0.045 * size[0] }, photo.number),
  );
}

/** Drawn from each board's verdict as it now stands. */
function renderOverview() {
  const boards = desk.photo ? ofPage(desk.photo) : [];
  const whole = boards[0]?.whole;
  $("#overview").hidden = !whole;
  if (!whole || !$("#overview").open) return;
  const { picture, size } = whole;
  $("#overview svg").setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  put(
    $("#overview svg"),
    svg("image", { href: jpeg(picture), width: size[0], height: size[1] }),
    boards.map((photo) => shapes(photo, whole.boards[photo.number - 1], size)),
  );
  refill($("#overview ol"), boards.map((photo) => line(photo, photo.number)));
}

export function renderPager() {
  const { photos, photo } = desk;
  const index = photos.indexOf(photo);
  $("#pager").hidden = !photo || photos.length < 2;
  put($("#resume"), `Back to ${count(photos.length, "earlier board")}`).hidden = !photos.length;
  renderOverview();
  if (!photo) return;
  $("#earlier").setAttribute("aria-disabled", index === 0);
  $("#later").setAttribute("aria-disabled", index === photos.length - 1);
  const place = placeOf(photo).join(", ");
  put($("#which"), `${index + 1} of ${photos.length}`, place && ` · ${place}`, " ", html("small", {}, photo.file.name));
}

/** `view(photo)` shows one. */
export function usePager(view) {
  go = view;
  const turn = (step) => {
    const next = desk.photos[desk.photos.indexOf(desk.photo) + step];
    if (next) view(next);
  };
  $("#earlier").addEventListener("click", () => turn(-1));
  $("#later").addEventListener("click", () => turn(1));
  $("#resume").addEventListener("click", () => view(desk.photos.at(-1)));
  $("#overview").addEventListener("toggle", renderOverview);
  $("#which").addEventListener("click", () => {
    put($("#list ol"), desk.photos.map((photo, k) => line(photo, k + 1, nameOf(photo))));
    $("#list").showModal();
    $("#list [aria-current]").focus();
  });
}

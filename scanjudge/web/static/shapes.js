// Outlines of cells and links, in the units of the sheet's layout.

import { svg } from "./dom.js";

export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

export const jpeg = (base64) => `data:image/jpeg;base64,${base64}`;

/** A cell's own outline, or a slim box round a link that leaves its ink in view. */
export function outline(board, id) {
  if (board.cells[id]) return board.cells[id].outline;
  const [[ax, ay], [bx, by]] = board.links[id].ends;
  const [dx, dy] = [(bx - ax) * 0.14, (by - ay) * 0.14];
  return [
    [ax - dx, ay - dy],
    [ax - dy, ay + dx],
    [bx - dy, by + dx],
    [bx + dx, by + dy],
    [bx + dy, by - dx],
    [ax + dy, ay - dx],
  ];
}

/** The area that a tap on a spot covers: its cell, or the diamond between the ends of its links. */
export function spotOutline(board, { at: [x, y], cell, links }) {
  if (cell) return outline(board, cell);
  const reach = distance([x, y], board.links[links[0]].ends[0]);
  return [
    [x, y - reach],
    [x + reach, y],
    [x, y + reach],
    [x - reach, y],
  ];
}

export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { middle: [(left + right) / 2, (top + bottom) / 2], span: Math.max(right - left, bottom - top) };
}

/** A large crop of the rectified photo, with `points` ringed. It takes in all of `around`. */
export function closeUp(board, picture, points, label, around = []) {
  const {
    middle: [x, y],
    span,
  } = bounds(points);
  const side = Math.max(span * 1.75, ...around.map((point) => 2.1 * distance(point, [x, y])));
  const ring = points.map(([px, py]) => [x + (px - x) * 1.12, y + (py - y) * 1.12]); // clear of the ink
  return svg(
    "svg",
    { class: "close-up", role: "img", "aria-label": label, viewBox: `${x - side / 2} ${y - side / 2} ${side} ${side}` },
    svg("image", { href: jpeg(picture), width: board.page[0], height: board.page[1], preserveAspectRatio: "none" }),
    ["halo", "pointer"].map((name) => svg("polygon", { class: name, points: ring.join(" ") })),
  );
}

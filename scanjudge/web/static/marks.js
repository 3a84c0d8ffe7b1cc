// What a spot of the board holds, in words, and the buttons with which a person says otherwise.

import { button, choiceRow, html, icon, numberForm } from "./dom.js";
import { closeUp, outline, spotOutline } from "./shapes.js";

const UNNUMBERED = "unnumbered";

export const markOf = ({ result, drawn }, id) => result.cells[id] ?? (drawn.includes(id) ? "drawn" : "empty");

export function describe(photo, { cell, links }) {
  const { answered, doubtful, chain, numbers, unclear_moves } = photo.result;
  const lists = [
    [answered, "set by a person"],
    [doubtful, "doubtful"],
    [Object.keys(unclear_moves).filter((id) => unclear_moves[id].length !== 1), "number unclear"],
    [chain, "in the winning chain"],
    [photo.claims[0], "claimed"],
    [photo.claims[1], "claimed by the other"],
    ...Object.entries((!photo.result.outcome && !photo.certificate && photo.result.lacks) || {}).map(([player, ids]) => [ids ?? [], `${player} lacks it`]),
  ];
  const words = (id) =>
    [`${id}: ${markOf(photo, id)}${numbers[id] ? ` ${numbers[id]}` : ""}`, ...lists.filter(([ids]) => ids.includes(id)).map(([, text]) => text)].join(", ");
  return (cell ? [cell, ...links.filter((id) => markOf(photo, id) === "drawn")] : links).map(words).join("; ");
}

/** The crop and the answers for one doubtful cell or link, or for its `owner`. None is shown as likelier, so as not to lead. */
export function question({ board, evidence }, id, answer, owner, query) {
  const players = ["X", "O"].map((mark) => ({ mark, label: mark, key: mark.toLowerCase() }));
  const marks = owner ? players : board.cells[id] ? board.marks : board.link_marks;
  const numbers = query?.numbers.map(String).map((mark) => ({ mark, label: mark })) ?? [];
  if (query?.bare) numbers.push({ mark: UNNUMBERED, label: "No number" });
  const choose = (mark) => answer(id, mark);
  return [
    closeUp(board, evidence.picture, outline(board, id), `A close-up of ${id}`),
    choiceRow([...numbers, ...marks.filter(({ mark }) => !query || query.marks || mark === "empty")], choose),
    query && numberForm(query.numbers.length || query.marks ? "Another number" : "Its number", choose),
  ];
}

/** The crop of a tapped spot, with its marks, its number and a switch for each of its links. A null mark takes an answer back. */
export function correction(photo, spot, answer) {
  const { board, evidence, answers, result } = photo;
  const number = result.numbers[spot.cell];
  const points = spotOutline(board, spot);
  const around = spot.links.flatMap((id) => board.links[id].ends);
  const linkSwitch = (id) => {
    const drawn = markOf(photo, id) === "drawn";
    const far = spot.cell && board.spots.find((other) => other !== spot && other.links.includes(id));
    const name = far ? far.cell : `${board.links[id].players.join(" or ")}'s link`;
    const onclick = () => answer(id, drawn ? "empty" : "drawn");
    return button({ "aria-pressed": String(drawn), onclick }, drawn && icon("tick"), name);
  };
  return [
    html(
      "div",
      {},
      closeUp(board, evidence.picture, points, "A close-up", around),
      spot.cell && choiceRow(board.marks, (mark) => answer(spot.cell, mark), markOf(photo, spot.cell)),
    ),
    spot.cell &&
      Object.keys(result.numbers).length > 0 &&
      numberForm(number ? `Its number, if not ${number}` : "Its number", (typed) => answer(spot.cell, typed)),
    number && button({ class: "quiet", onclick: () => answer(spot.cell, UNNUMBERED) }, "It has no number"),
    spot.links.length > 0 &&
      html(
        "fieldset",
        {},
        html("legend", {}, spot.cell ? "Linked to (tap to change)" : "Drawn (tap to change)"),
        html("div", { class: "links" }, spot.links.map(linkSwitch)),
      ),
    spot.cell in answers &&
      button({ class: "quiet", onclick: () => answer(spot.cell, null) }, icon("undo"), "Go back to what was read"),
  ];
}

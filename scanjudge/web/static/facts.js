// What a person can say that is about no cell: the boxes, both players' passing, and whose sides are whose.

import { button, choiceRow, icon, note } from "./dom.js";

const SIDES = { rows: "top and bottom", columns: "left and right" };

export function told(board, id, mark) {
  if (id === "x-sides") return `X joins ${SIDES[mark]}`;
  if (id === "both-pass") return "Both have passed";
  if (board.boxes[id]) return `“${board.boxes[id]}” is ${mark === "ticked" ? "ticked" : "not ticked"}`;
  return `${id} is ${mark === "empty" && board.links[id] ? "not drawn" : mark}`;
}

export const sidesQuestion = (answer) =>
  choiceRow(
    Object.entries(SIDES).map(([mark, words]) => ({ mark, label: `X joins ${words}`, key: words[0] })),
    (mark) => answer("x-sides", mark),
  );

/** What was read besides the cells. `offers` has a button against each. */
export const facts = ({ ticked, sides, ruled }) => [
  ticked && note(`Ticked on the sheet: ${ticked}.`, "tick"),
  sides && !ruled.answers["x-sides"] && note(`By the picture, X joins ${SIDES[sides]}.`, "tick"),
];

export function offers({ result, board, unclear_boxes, sides, sides_unknown, asks, ruled }, answer) {
  const offer = (id, mark, opening = "") => button({ onclick: () => answer(id, mark) }, opening + told(board, id, mark));
  return [
    unclear_boxes.map((id) => [offer(id, "ticked"), offer(id, "empty")]),
    result.ticked.filter((id) => !ruled.answers[id]).map((id) => offer(id, "empty", "No, ")),
    sides && !ruled.answers["x-sides"] && offer("x-sides", sides === "rows" ? "columns" : "rows", "No, "),
    sides_unknown && asks !== "sides" && Object.keys(SIDES).map((mark) => offer("x-sides", mark, "To save it: ")),
    board.passing && result.status === "open" && !result.outcome && offer("both-pass", "ticked"),
  ];
}

export const boxSwitches = ({ result, board }, answer) =>
  Object.entries(board.boxes).map(([id, name]) => {
    const ticked = result.ticked.includes(id);
    const onclick = () => answer(id, ticked ? "empty" : "ticked");
    return button({ "aria-pressed": String(ticked), "data-name": id, onclick }, ticked && icon("tick"), name);
  });

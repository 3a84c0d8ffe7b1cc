// Answering doubts and correcting what was read: cells, links, boxes and sides.

import { $, button, html, icon, put, refill } from "./dom.js";
import { boxSwitches, sidesQuestion, told } from "./facts.js";
import { correction, question } from "./marks.js";
import { desk } from "./photos.js";
import { pause } from "./presses.js";
import { tell } from "./telling.js";

/** A mark leaves the number that was answered for its cell, and a number the mark. */
function revised(earlier = "", later) {
  const [before, now] = [earlier, later].map((words) => words.match(/^([XO]?) ?(\d*|unnumbered)$/));
  return before && now ? `${now[1] || before[1]} ${now[2] || before[2]}`.trim().replace(/ (?=\d)/, "") : later;
}

/** A null mark takes an answer back. */
export async function answer(id, mark) {
  const below = $("#answer").classList.contains("optional");
  $("#correction").close();
  pause();
  await tell(desk.photo, ({ answers: { [id]: earlier, ...others } }) => ({ answers: mark ? { ...others, [id]: revised(earlier, mark) } : others }));
  pause();
  if (below && $("#question").hidden) scrollTo(0, 0); // to the verdict, and the game that can now be stepped through
  if (document.activeElement === document.body)
    $($("#question").hidden ? "#verdict" : "#doubt button").focus({ preventScroll: true });
}

export const correcting = {
  hint: () => "Misread? Tap it on the board.",

  tap(photo, spot) {
    put($("#correction-title"), spot.cell ? `What is in ${spot.cell}?` : "Which link is drawn here?");
    put($("#correction-body"), correction(photo, spot, answer));
    $("#correction").showModal();
    pause();
  },

  doubt: ({ result, query }) => result.decisive[0] ?? result.solution?.decisive?.[0] ?? query?.cell,

  render: (photo, viewer) => viewer.draw([]),
};

export function renderQuestion(photo, mode) {
  const id = mode.doubt(photo);
  const asks = mode === correcting && photo.asks;
  const query = mode === correcting && photo.query ? photo.query : null;
  const optional = Boolean(query) && photo.result.status !== "doubtful" && !photo.result.solution?.decisive?.length;
  $("#answer").classList.toggle("optional", optional);
  put($("#why-asked"), optional && `For the order of play only${query.left > 1 ? ` · ${query.left} cells unclear` : ""}`).hidden = !optional;
  $("#question").hidden = !id && asks !== "sides";
  $("#question").classList.toggle("later", mode !== correcting); // the board must not move from under the finger
  const words = asks === "owner" ? `Who marked ${id}?` : photo.board.cells[id] ? `What is in ${id}?` : `Is the link ${id} drawn?`;
  put($("#asked"), asks === "sides" ? "Which sides are X's, in the picture below?" : id && (query?.text ?? words));
  put($("#doubt"), asks === "sides" ? sidesQuestion(answer) : id && question(photo, id, answer, asks === "owner", query));
}

export function renderAnswers(photo) {
  const { board, answers, ruled } = photo;
  const unanswered = answers !== ruled.answers;
  $("#answer").classList.toggle("unanswered", unanswered);
  $("#unanswered").hidden = !unanswered;
  $("#doubt").inert = unanswered;
  $("#set").hidden = !Object.keys(answers).length;
  const chip = ([id, mark]) => {
    const words = told(board, id, mark);
    const attributes = { "aria-label": `${words}: take this back`, "data-name": id, onclick: () => answer(id, null) };
    if (ruled.answers[id] !== mark) return html("li", { class: "hint" }, `${words}: waiting for the server`);
    return html("li", {}, button(attributes, icon("person"), words, icon("close")));
  };
  refill($("#set ul"), Object.entries(answers).map(chip));
  $("#boxes").hidden = !Object.keys(board.boxes).length;
  refill($("#boxes div"), boxSwitches(photo, answer));
}

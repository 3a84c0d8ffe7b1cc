// A board's verdict in words, with the notes and the key that go with it.

import { $, html, note, put } from "./dom.js";
import { facts } from "./facts.js";

/** The verdict's `head` and `reason`, and the `winner` if there is one, on the board or by a proof. */
export function verdictOf({ result }) {
  const { winner, finding } = result.solution ?? {};
  const decided = winner && !result.outcome;
  const verdict = decided ? `${winner} has the game: ${finding}` : result.verdict;
  const [, head, reason] = verdict.match(/^(.*?)[:.] (.*)$/) ?? [null, verdict, ""];
  return { head, reason, decided, winner: decided ? winner : result.outcome?.winner };
}

/** For a list of boards. */
export const gist = (photo) => (photo.board ? verdictOf(photo).head : photo.result ? "No verdict" : "Not read yet");

/** The warning that other sheets are in view, while they have not been judged. */
export const otherSheets = ({ result }) => result.warnings.find(({ code }) => code === "other-sheet");

export function renderVerdict(photo) {
  const { result, board, certificate } = photo;
  const { head, reason, decided, winner } = verdictOf(photo);
  const outdated = photo.every && otherSheets(photo)?.message;
  $("#answer").dataset.status = winner ? "won" : result.status;
  put($("#caption"), board.caption, photo.game && ` · Game ${photo.game}`);
  put(
    $("#verdict"),
    html("b", { class: head.length > 16 && "long" }, head, html("span", { class: "unseen" }, ": ")),
    reason.replace(/^./, (letter) => letter.toUpperCase()),
  );
  put(
    $("#notes"),
    !decided && result.solution?.finding && note(result.solution.finding, result.solution.winner ? "tick" : "ask"),
    result.reasoning && note(result.reasoning, "ask"),
    photo.warnings.filter((message) => message !== outdated).map((message) => note(message)),
    photo.query && result.status !== "doubtful" && note(`The order of play is not sure${photo.claiming ? "" : ": see the question about it"}.`, "ask"),
    facts(photo),
  );
  Object.assign(put($("#hexworld"), photo.hexworld_words), { hidden: !photo.hexworld, href: photo.hexworld ?? "" });
  put(
    $("#key"),
    certificate &&
      !photo.passing.exchange?.over &&
      "Of two joined dots the winner gets one, and a shaded area holds a way through. ",
    !result.outcome &&
      !certificate &&
      Object.values(result.lacks ?? {}).some((ids) => ids?.length) &&
      "Small signs show what X (+) and O (◇) still lack. ",
    result.doubtful.length > 0 && !result.decisive.length && (!result.solution || result.solution.winner) && "Whatever is marked “?” does not change the verdict.",
  );
}

// Beside the organiser's camera: the games that are still missing, and the questions that its sheets have raised.

import { announce, useCamera } from "./camera.js";
import { $, attempt, button, choiceRow, count, html, put, refill } from "./dom.js";
import { pause } from "./presses.js";
import { seats } from "./ranking.js";
import { assignForm, evidence, otherNumber } from "./review.js";

const place = $("#live-question");
let raised = []; // the sheets that the camera took with a doubt, and that have not been left for review
let drawn = "";
let latest = null;

const isAbout = (question, { scan, game }) => question.scan === scan || (game && question.game === game);

export function countWithCamera(refresh) {
  useCamera("/api/camera/score", (taken) => {
    raised.push(...taken.filter(({ kind }) => kind === "doubt"));
    refresh();
  });
}

/** `act(path, body)` sends a decision, and gives the event as it is then. */
export function showCounting(event, act) {
  latest = event;
  const last = Math.max(event.begun, event.current);
  const due = event.games.filter(({ round, status }) => round <= last && status === "missing");
  const sofar = last < event.rounds && `, up to round ${last}`;
  put($("#live-missing h3"), due.length ? `${count(due.length, "game")} still missing` : "No game is missing", sofar);
  put($("#live-missing ul"), due.map((game) => html("li", {}, html("b", {}, game.number), " ", seats(game))));

  const question = raised.map((sheet) => event.review.find((each) => isAbout(each, sheet))).find(Boolean);
  if (drawn === (drawn = JSON.stringify(question ?? null))) return;
  if (!question) return put(place);
  const decide = (action) =>
    attempt(place, async () => {
      const after = await act("/api/decide", action);
      const game = after.games.find(({ number }) => number === (action.game ?? question.game));
      const words = `Game ${game?.number}: ${game?.summary} ${after.games_done} of ${after.games_in_all}.`;
      if (game?.status === "done") announce([{ kind: "counted", words }]);
    });
  const leave = () => {
    raised = raised.filter((sheet) => !isAbout(question, sheet));
    showCounting(latest, act);
  };
  const choices = question.choices.filter(({ action }) => action.kind !== "set-aside");
  const [, asked, why] = question.text.match(/^(.*?\?)(.*)$/) ?? [null, question.text, ""];
  pause();
  refill(
    place,
    html("h3", {}, question.game && `Game ${question.game}: `, asked),
    why && html("p", { class: "hint" }, why),
    html("div", { class: "evidence" }, question.scans.map((scan) => evidence(scan, question.spot, question.scans.length > 1 && `Scan ${scan}`, event.history.length))),
    question.kind === "unassigned" && assignForm(event, (_, game) => decide({ kind: "assign", scan: question.scan, game })),
    choices.length > 0 && choiceRow(choices.map(({ key, label, action }) => ({ key, label, mark: action })), decide),
    otherNumber(question, decide),
    button({ class: "quiet", onclick: leave }, "Leave it for review"),
  );
}

// The review queue: one picture, one key. And the history of decisions, each of which can be undone.

import { $, attempt, button, choiceRow, html, icon, note, numberForm, put, refill, say } from "./dom.js";
import { pause } from "./presses.js";
import { seats } from "./ranking.js";
import { get } from "./server.js";

export const UNPAIR = "Take this round back? Any sheets that were printed with its names will not count.";
export const SOLVING_MS = 600_000;
const queue = $("#queue");
const keyOf = (question) => JSON.stringify([question.game, question.scan, question.kind, question.spot]);
const everyQuestion = ({ review, optional }) => [...review, ...optional];
let current = null; // the question in view stays there while others arrive
let index = 0;
let drawn = "";

export function evidence(scan, spot, caption, version = 0) {
  const src = `/api/scans/${scan}.jpg?${new URLSearchParams({ spot: spot ?? "", v: version })}`;
  const picture = html("img", { src, alt: spot ? `A close-up of ${spot}` : "The sheet, with what was read" });
  const whole = html("a", { href: `/api/scans/${scan}.jpg`, target: "_blank", title: "Open the whole sheet" }, picture);
  return html("figure", {}, whole, caption && html("figcaption", { class: "hint" }, caption));
}

/** Who has an unfinished game of Hex, once the server has found out. `then` gives more to show for a won one. */
export function finding(event, game, then) {
  if (!event.hex || !game?.unfinished || !game.begun) return null;
  const list = html("ul", { class: "notes" }, note("Working out who has the game…", "ask"));
  const place = html("div", { class: "stack finding" }, list);
  get(`/api/games/${game.number}/finding`).then(
    ({ finding: words }) => {
      put(list, words && note(words, "ask"));
      if (then && words?.endsWith("wins whoever moves next.")) place.append(then());
    },
    (error) => put(list, note(error.message)),
  );
  return place;
}

const keyButton = (key, onclick, disabled, ...label) =>
  button(
    { class: "quiet", "data-key": key, "data-name": key, "aria-keyshortcuts": key, onclick, disabled },
    label,
    html("kbd", { "aria-hidden": "true" }, key),
  );

export function assignForm(event, assign, title = "Its game", word = "Assign") {
  const games = event.games.filter((game) => game.status !== "cancelled");
  games.sort((a, b) => (b.status === "missing") - (a.status === "missing"));
  const words = (game) =>
    `Game ${game.number}: ${seats(game)}${game.status === "missing" ? "" : ", has a sheet"}`;
  const menu = html(
    "select",
    { required: true },
    new Option("Choose…", ""),
    games.map((game) => new Option(words(game), game.number)),
  );
  const onsubmit = (submit) => {
    submit.preventDefault();
    assign(submit, Number(menu.value));
  };
  return html(
    "form",
    { class: "fields", onsubmit },
    html("label", { class: "field" }, title, menu),
    html("button", { class: word === "Assign" && "primary" }, word),
  );
}

/** For a question that any move's number may answer. */
export const otherNumber = ({ numbered, scan, spot }, decide) =>
  numbered && numberForm("Another number", (value) => decide({ kind: "answer", scan, spot, value }));

/** `act(path, body)` sends a decision and refreshes the page. */
export function showReview(event, act) {
  const all = everyQuestion(event);
  const pressing = event.review.length ? event.review : all; // an optional one keeps them waiting only while it is in view
  const found = (queue.offsetParent ? all : pressing).findIndex((question) => keyOf(question) === current);
  index = found >= 0 ? found : index < pressing.length ? index : 0;
  const question = all[index];
  const last = event.history.findLast(({ undoable, answer }) => undoable && answer);
  current = question && keyOf(question);
  showHistory(event.history, act);

  const send = (path, body) => attempt(queue, () => act(path, body, path === "/api/close" ? SOLVING_MS : undefined));
  const skip = () => {
    current = keyOf(all[(index + 1) % all.length]);
    showReview(event, act);
  };
  const undo = () =>
    attempt(queue, async () => {
      const before = new Set(all.map(keyOf));
      const after = await act("/api/undo", { decision: last.id });
      const back = everyQuestion(after).find((each) => !before.has(keyOf(each)));
      if (back) current = keyOf(back);
      showReview(after, act);
    });
  const aside = question?.choices.find((choice) => choice.action.kind === "set-aside");
  const keys = html(
    "div",
    { class: "row spread" },
    keyButton("u", undo, !last, icon("undo"), "Undo"),
    aside && keyButton(aside.key, () => send("/api/decide", aside.action), false, "Set aside"),
    question && keyButton("s", skip, all.length < 2, "Skip"),
  );
  const undoing = last && html("p", { class: "hint undoing" }, `Undo takes back decision ${last.id}. ${last.text}`);
  const footer = html("div", { class: "stack" }, keys, undoing);
  const place = html("p", { class: "eyebrow" }, `${index + 1} of ${all.length}`, index >= event.review.length && " · Optional");
  const signature = JSON.stringify([question, last]);
  if (question && signature === drawn) {
    // Leave the picture and a half-made choice alone.
    queue.firstChild.replaceWith(place);
    if (!queue.lastChild.contains(document.activeElement)) queue.lastChild.replaceWith(footer);
    return;
  }
  if (signature !== drawn && queue.offsetParent) pause();
  drawn = signature;
  const hadFocus = queue.contains(document.activeElement);
  if (question) {
    const scans = question.scans;
    const game = event.games.find((each) => each.number === question.game);
    const choices = question.choices
      .filter((choice) => choice !== aside)
      .map(({ key, label, action }) => ({ key, label, mark: action }));
    refill(
      queue,
      place,
      html("h2", {}, question.text),
      html(
        "p",
        { class: "hint" },
        [game && seats(game), game?.place, question.scan && `${question.source}, page ${question.page}`]
          .filter(Boolean)
          .join(" · "),
      ),
      html(
        "div",
        { class: "evidence" },
        scans.map((scan) => evidence(scan, question.spot, scans.length > 1 && `Scan ${scan}`, event.history.length)),
      ),
      question.suggestion && html("ul", { class: "notes" }, note(question.suggestion, "person")),
      question.kind === "unassigned" &&
        assignForm(event, (_, number) => send("/api/decide", { kind: "assign", scan: question.scan, game: number })),
      choices.length > 0 && choiceRow(choices, (action) => send("/api/decide", action)),
      otherNumber(question, (action) => send("/api/decide", action)),
      finding(event, game, () =>
        button({ onclick: () => send("/api/close", { round: game.round }) }, `Adjudicate the won games of round ${game.round}`),
      ),
      footer,
    );
  } else {
    const words = [
      html("h2", {}, "Nothing to review"),
      html("p", { class: "hint" }, "A sheet that needs a person will wait here."),
    ];
    refill(queue, html("div", { class: "stack clear" }, icon("tick"), words), last && footer);
  }
  if (hadFocus && !queue.contains(document.activeElement)) queue.focus({ preventScroll: true });
  if (queue.offsetParent) say(question ? question.text : "Nothing to review.");
}

function showHistory(history, act) {
  const line = ({ id, time, text, undoable, undone, kind }) => {
    const when = new Date(time).toLocaleString([], { weekday: "short", hour: "2-digit", minute: "2-digit" });
    const onclick = ({ currentTarget }) =>
      (kind !== "pair" || confirm(UNPAIR)) && attempt(currentTarget, () => act("/api/undo", { decision: id }));
    return html(
      "li",
      {},
      html("span", {}, html(undone ? "s" : "span", {}, text), html("small", {}, `Decision ${id} · `, when, undone && " · undone")),
      undoable && button({ class: "quiet", "aria-label": `Undo: ${text}`, "data-name": `undo ${id}`, onclick }, "Undo"),
    );
  };
  refill($("#history"), history.length ? history.map(line).reverse() : html("li", { class: "hint" }, "None so far."));
}

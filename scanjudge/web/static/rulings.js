// The dialogs in which the organiser rules on a game, takes the register, adds a game or renames a player.

import { $, button, html, icon, note, numberField, put } from "./dom.js";
import { pause } from "./presses.js";
import { seats } from "./ranking.js";
import { assignForm, evidence, finding } from "./review.js";
import { download } from "./server.js";

const dialog = $("#sheet");

function show(title, ...parts) {
  put($("#sheet-title"), title);
  put($("#sheet-trouble"));
  put($("#sheet-body"), parts);
  dialog.showModal();
  pause();
}

/** A handler that does the work and closes the dialog, or shows in it what went wrong. */
const closing = (work) => async (event) => {
  event.preventDefault();
  if (dialog.hasAttribute("aria-busy")) return;
  dialog.setAttribute("aria-busy", "true");
  try {
    await work();
    dialog.close();
    pause();
  } catch (error) {
    put($("#sheet-trouble"), note(error.message)).scrollIntoView({ block: "nearest" });
  } finally {
    dialog.removeAttribute("aria-busy");
  }
};

const field = (title, control, kind = "") => html("label", { class: `field ${kind}` }, title, control);

const form = (work, fields, word) =>
  html("form", { class: "fields", onsubmit: closing(work) }, fields, html("button", {}, word));

export function openGame(event, number, act) {
  const game = event.games.find((each) => each.number === number);
  const each = (kind, words) => game.holders.map((player) => [`${player} ${words}`, { kind, player }]);
  const rulings = [
    ...each("resign", "resigned"),
    ...each("forfeit", "forfeits"),
    ["Both forfeit", { kind: "forfeit" }],
    ...each("award", "won"),
    ["A draw", { kind: "draw" }],
    game.swapped ? ["They did not swap sides", { kind: "swap", value: "no" }] : ["They swapped sides", { kind: "swap" }],
    game.scan && ["This sheet does not count", { kind: "set-aside", scan: game.scan, game: null }],
  ].filter(Boolean);
  const ruling = html(
    "select",
    { required: true },
    new Option("Choose…", ""),
    rulings.map(([words], k) => new Option(words, k)),
  );
  const mark = html(
    "select",
    {},
    event.marks.map((word) => new Option(word)),
  );
  const decide = (action) => act("/api/decide", { game: number, ...action });
  const correction = (title, value) => {
    const spot = html("input", { type: "text", required: true, placeholder: `Such as ${event.example}`, autocapitalize: "off" });
    const set = () => decide({ kind: "answer", scan: game.scan, spot: spot.value, value: value.value });
    return form(set, [field(title, spot), field("To", value, "narrow")], "Set");
  };
  const others = html("input", { type: "text", placeholder: "Their numbers, such as 4 or 4,7-9" });
  const rule = () => decide({ ...rulings[ruling.value][1], games: [number, others.value.trim()].filter(Boolean) });
  const move = (submit, to) => closing(() => decide({ kind: "assign", scan: game.scan, game: to }))(submit);
  show(
    seats(game),
    html("p", {}, html("small", {}, game.place), html("br"), game.summary),
    html(
      "ul",
      { class: "notes" },
      game.warnings.map((text) => note(text)),
    ),
    game.scan && html("div", { class: "evidence" }, evidence(game.scan, null, null, Date.now())),
    form(rule, field("Rule on this game", ruling), "Record"),
    field("And on these games too", others),
    game.scan && correction("Correct a mark", mark),
    game.numbered && correction("Correct a number", numberField()),
    game.scan && assignForm({ games: event.games.filter((other) => other !== game) }, move, "Move its sheet to", "Move"),
    button(
      { class: "quiet", onclick: closing(() => download(`/api/sheets.pdf?game=${number}`, "POST")) },
      icon("download"),
      "Reprint this sheet",
    ),
    finding(event, game),
  );
}

export function openRename(player, act) {
  const name = html("input", { type: "text", required: true, value: player, autofocus: true });
  show(
    `Rename ${player}`,
    form(() => act("/api/decide", { kind: "rename", player, value: name.value }), field("New name", name), "Rename"),
  );
}

const present = (event) =>
  event.standings.filter(({ withdrawn }) => !withdrawn).map(({ player }) => player).sort((a, b) => a.localeCompare(b));

/** `chosen` is a player to tick from the start. */
export function openRegister(event, act, chosen = null) {
  const open = event.games.filter((game) => game.status === "missing").map(({ round }) => round);
  const later = event.system === "swiss" ? Math.max(1, event.planned_rounds - event.rounds) : 0;
  const rounds = [...new Set([...open, ...Array.from({ length: later }, (_, k) => event.rounds + k + 1)])];
  const first = rounds.find((round) => round >= event.current) ?? rounds[0];
  const last = Math.min(rounds.at(-1), event.planned_rounds);
  const menu = html(
    "select",
    { required: true, onchange: () => list() },
    rounds.map((round) => new Option(`Round ${round}`, round, false, round === first)),
    first < last && new Option(`Rounds ${first} to ${last}`, `${first}-${last}`),
  );
  const boxes = html("div", { class: "register" });
  const ticked = () => [...boxes.querySelectorAll(":checked:enabled")].map(({ value }) => value);
  function list(before = ticked()) {
    const box = (player) => {
      const away = event.absent.some((each) => each.player === player && String(each.round) === menu.value);
      const input = html("input", { type: "checkbox", value: player, checked: away || before.includes(player), disabled: away });
      return html("label", { class: "check" }, input, html("bdi", {}, player));
    };
    put(boxes, present(event).map(box));
  }
  list([chosen]);
  const record = () => {
    if (!ticked().length) throw new Error("Nobody is ticked: tick those who are absent, or close this.");
    return act("/api/decide", { kind: "absent", players: ticked(), value: menu.value });
  };
  show("Who is absent?", boxes, form(record, field("They miss", menu), "Record"));
}

export function openMatch(event, act) {
  const menu = () => html("select", { required: true }, new Option("Choose…", ""), present(event).map((name) => new Option(name, name)));
  const [x, o] = [menu(), menu()];
  const add = () => act("/api/match", { x: x.value, o: o.value });
  show(`Add a game to round ${event.current}`, form(add, [field("X, who starts", x), field("O", o)], "Add"));
}

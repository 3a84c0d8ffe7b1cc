// The organiser's page. It follows the folder, so it also shows what the command line and the players do.

import { countWithCamera, showCounting } from "./counting.js";
import { $, attempt, button, html, icon, note, put, receiveFiles, refill, say } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { bracket } from "./pairings.js";
import { pause } from "./presses.js";
import { disputes, rankingTable, stage } from "./ranking.js";
import { SOLVING_MS, UNPAIR, showReview } from "./review.js";
import { showRounds } from "./rounds.js";
import { openGame, openMatch, openRegister, openRename } from "./rulings.js";
import { score } from "./scoring.js";
import { download, get, post, upload, watch } from "./server.js";
import { setUp, useRosterFile } from "./setup.js";

const PAIRING_MS = 600_000;
const CONFIRMATION_REQUIRED = 428;
const OF_THE_ROOM = ["join", "withdraw", "absent", "match", "rename", "close", "stand", "replay"];
let event = null;
const lastPairing = () => event.history.findLast(({ kind, undoable }) => kind === "pair" && undoable);

const refresh = watch(() => "/api/event", show, (error) => {
  if ((error?.message ?? "") !== $("#stale").textContent) put($("#stale"), error && note(error.message));
});

async function act(path, body, patience) {
  pause();
  const answer = await post(path, body, patience);
  const { text, undone, kind, effects = [] } = answer.decision ?? answer;
  const words = text && [`${undone ? "Undone: " : ""}${text}`, ...effects].join("\n");
  const left = answer.left?.length > 0 && [`Round ${answer.round} has no result for:`, ...answer.left].join("\n");
  const told = OF_THE_ROOM.includes(kind) || (event?.system === "knockout" && effects.length > 1);
  if (words) say(words);
  put($("#player-notes"), told && note(words, "tick"), left && note(left));
  if (location.hash !== "#review" && $("#player-notes").firstChild) $("#player-notes").scrollIntoView({ block: "nearest" });
  await refresh();
  pause();
  return event;
}

const onClick = (control, work) => control.addEventListener("click", () => attempt(control, work));
const listGames = () => showRounds(event, (number) => openGame(event, number, act));

function show(answer) {
  const before = event;
  event = answer.event;
  $("#setup").hidden = Boolean(event);
  $("#event").hidden = !event;
  showInvitation(answer.invitation);
  if (!event) return;
  $("#discard").hidden = !event.is_new;
  put($("#unpair"), `Take back round ${event.rounds}`).hidden = !lastPairing();
  put($("#name"), event.name);
  put($("#stage"), stage(event));
  put($("#waiting"), event.review.length > 0 && event.review.length);
  if (before?.rounds !== event.rounds) listRounds();
  const final = event.system === "knockout" && event.rounds >= event.planned_rounds;
  $("#pair").hidden = event.system === "round-robin" || final;
  $("[data-format=sgf]").hidden = $("[data-format=zip]").hidden = !event.hex;
  $("#print-ahead").hidden = event.rounds >= event.planned_rounds;
  $("#register").hidden = event.system === "knockout";
  $("#solving").hidden = !event.hex;
  $("#solving input").checked = event.solving;
  const deciders = unprinted().every(({ decider }) => decider);
  put($("#print-more"), icon("download"), deciders ? "Deciders" : "New sheets").hidden = !unprinted().length;
  put($("#disputes"), disputes(event));
  put($("#bracket"), bracket(event)).hidden = !event.bracket.length;
  listOffers();
  listRoundsToClose(before);
  $("#pair").classList.toggle("primary", event.can_pair && event.rounds < event.planned_rounds);
  put($("#pair"), event.rounds < event.planned_rounds ? `Pair round ${event.rounds + 1}` : "Pair an extra round");
  listGames();
  showReview(event, act);
  showCounting(event, act);
  listPlayers();
  if (namesIn(before) !== namesIn(event)) checkNames();
  put($("#table"), rankingTable(event));
}

/** The games that have come up since their round was printed. */
function unprinted() {
  const printed = new Set(event.games.filter(({ paper }) => paper).map(({ round }) => round));
  return event.games.filter((game) => game.status === "missing" && !game.paper && (game.decider || printed.has(game.round)));
}

function listOffers() {
  const offer = ([x, o]) => {
    const onclick = ({ currentTarget }) => attempt(currentTarget, () => act("/api/match", { x, o }));
    return button({ class: "primary", "data-name": `offer ${x}`, onclick }, icon("plus"), `Let ${x} play ${o}`);
  };
  refill($("#offers"), event.offers.map(offer));
}

function listRoundsToClose(before) {
  const open = event.games.filter(({ status }) => ["missing", "review"].includes(status)).map(({ round }) => round);
  const usual = ({ system, begun, current }) => (system === "round-robin" ? begun : current);
  const wanted = before && usual(before) === usual(event) ? Number($("#closing").value) : usual(event);
  // The selected round stays listed once it is closed, so that a second press cannot reach the next one.
  const rounds = [...new Set([...open, usual(event), wanted])].filter((round) => round <= event.rounds).sort((a, b) => a - b);
  put($("#closing"), rounds.map((round) => new Option(round, round, false, round === wanted)));
  nameTheBell();
}

function nameTheBell() {
  const round = Number($("#closing").value);
  const hasOpenGames = event.games.some((game) => game.round === round && ["missing", "review"].includes(game.status));
  const isFinal = event.closed_rounds.includes(round) && !hasOpenGames;
  put($("#close"), isFinal ? `Round ${round} is closed` : `Close round ${round}`).disabled = isFinal;
}

async function closeRound() {
  const body = { round: Number($("#closing").value), rest: $("#rest").value };
  try {
    await act("/api/close", body, SOLVING_MS);
  } catch (error) {
    if (error.status !== CONFIRMATION_REQUIRED) throw error;
    if (!confirm(`No sheet has come in for the open games of round ${body.round}. Close it anyway?`)) return;
    await act("/api/close", { ...body, confirm: true }, SOLVING_MS);
  }
}

const namesIn = (state) => JSON.stringify(state?.standings.map(({ player }) => player).sort());

/** Tell of names that would not print rightly. If the server cannot say now, printing tells of them too. */
async function checkNames() {
  const { notes } = await get("/api/names").catch(() => ({ notes: [] }));
  put(
    $("#name-notes"),
    notes.map((text) => note(text)),
  );
}

function listRounds() {
  const inTurn = event.system !== "round-robin";
  const rounds = Array.from({ length: event.rounds }, (_, k) => new Option(`Round ${k + 1}`, k + 1));
  put($("#round"), !inTurn && new Option("All rounds", ""), rounds).value = inTurn ? event.rounds : "";
}

function listPlayers() {
  const line = ({ player, withdrawn }) => {
    const isOpen = (round) => round >= event.current && !event.closed_rounds.includes(round);
    const missed = event.absent.filter((away) => away.player === player && isOpen(away.round));
    const away = !withdrawn && missed.length > 0 && `Misses round ${missed.map(({ round }) => round).join(", ")}`;
    const control = (word, name, work) =>
      button(
        {
          class: "quiet",
          "aria-label": `${word} ${player}`,
          "data-name": name + player,
          onclick: ({ currentTarget }) => attempt(currentTarget, work),
        },
        word,
      );
    return html(
      "li",
      {},
      html("span", {}, html("bdi", {}, player), (withdrawn || away) && html("small", {}, away || "Withdrew")),
      control("Rename", "name", () => openRename(player, act)),
      away && control("Here", "away", () => act("/api/join", { player })),
      !withdrawn && !away && event.system !== "knockout" && control("Away", "away", () => openRegister(event, act, player)),
      withdrawn
        ? control("Bring back", "part", () => act("/api/join", { player }))
        : control("Withdraw", "part", () => act("/api/decide", { kind: "withdraw", player })),
    );
  };
  refill($("#roster"), [...event.standings].sort((a, b) => a.player.localeCompare(b.player)).map(line));
}

function showTab() {
  const links = [...document.querySelectorAll(".tabs a")];
  const chosen = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    if (link === chosen) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
    $(`[data-tab=${link.hash.slice(1)}]`).hidden = link !== chosen;
  }
}

setUp(async () => {
  await refresh();
  $("#name").focus();
  scrollTo(0, 0);
});
countWithCamera(refresh);
showTab();
addEventListener("hashchange", () => {
  put($("#player-notes"));
  showTab();
});
$("#filter").addEventListener("change", listGames);

receiveFiles([$("#roster-file"), $("#sheet-files")], (files) => {
  if (!event) return useRosterFile(files[0]);
  location.hash = "games";
  score(files, refresh);
});

async function print(query) {
  const notes = await download(`/api/sheets.pdf?${new URLSearchParams(query)}`, "POST");
  put($("#print-notes"), notes.map((text) => note(text)));
  await refresh();
}

onClick($("#print-sheets"), () => print({ round: $("#round").value }));
onClick($("#print-ahead"), () => print({ ahead: 1 }));
onClick($("#print-more"), () => print({ game: unprinted().map(({ number }) => number) }));
onClick($("#register"), () => openRegister(event, act));
onClick($("#match"), () => openMatch(event, act));
onClick($("#close"), closeRound);
$("#closing").addEventListener("change", nameTheBell);
$("#solving input").addEventListener("change", ({ target }) =>
  attempt(target, () => act("/api/solving", { on: target.checked }).finally(() => (target.checked = event.solving))),
);
onClick($("#print-pairings"), () => download(`/api/pairings.pdf?round=${$("#round").value}`));
onClick($("#pair"), async () => {
  const force = !event.can_pair && event.system === "swiss";
  if (force && !confirm("Some games have no result yet. Pair the next round without them?")) return;
  const extra = event.rounds >= event.planned_rounds;
  if (extra && !confirm(`All ${event.rounds} planned rounds are paired. Add round ${event.rounds + 1}?`)) return;
  await act("/api/pair", { force }, PAIRING_MS);
  say(`Round ${event.rounds} is paired.`);
});
onClick($("#unpair"), () => confirm(UNPAIR) && act("/api/undo", { decision: lastPairing().id }));
onClick($("#discard"), async () => {
  if (!confirm("Delete this tournament and set up another? Sheets that were printed for it will not count.")) return;
  await act("/api/discard");
});
if ($("#new-link")) {
  onClick($("#new-link"), () => confirm("Replace the players' link? All must scan the new code.") && act("/api/links"));
}
for (const control of document.querySelectorAll("[data-format]")) {
  const { format } = control.dataset;
  onClick(control, () => download(`/api/results.${format}?top=${format === "pdf" ? $("#top").value : ""}`));
}

$("#join").addEventListener("submit", (submit) => {
  submit.preventDefault();
  attempt($("#join button"), async () => {
    await act("/api/join", { player: $("#join input").value });
    $("#join").reset();
  });
});

$("#font-file").addEventListener("change", ({ target }) =>
  attempt($("[data-opens=font-file]"), async () => {
    const [file] = target.files;
    target.value = "";
    await upload("/api/font", file);
    put($("#font-notes"), note(`Sheets now print with ${file.name} where they need it.`, "tick"));
    await checkNames();
  }),
);

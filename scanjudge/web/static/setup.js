// The form that makes a tournament. Only its button does so, and only from names that are all in view.

import { queryOf, setUpBoardForm } from "./board-form.js";
import { $, attempt, button, complain, count, html, note, put } from "./dom.js";
import { pause } from "./presses.js";
import { post, upload } from "./server.js";

const TYPING_MS = 400;
const PAIRING_MS = 600_000;
const form = $("#setup");
let file = null;
let picked = []; // the answers to the roster's questions, as fields of a query
let shown = null;
let rated = {};
let planning = 0;
let turn = 0;
let typing = 0;

/** The tab's own storage, which outlasts a reload. A browser may refuse it. */
function kept(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function forget() {
  clearTimeout(typing);
  shown = null;
  $("#create").disabled = true;
  return ++turn;
}

function pick({ gives, ...fields }) {
  const onclick = () => {
    picked.push(...Object.entries(fields).flatMap(([name, values]) => values.map((value) => [name, value])));
    pause();
    readRoster();
  };
  return button({ onclick }, gives[0].toUpperCase() + gives.slice(1));
}

async function readRoster() {
  const mine = forget();
  const columns = $("#column").value.split("+").map((word) => ["column", word.trim()]);
  const query = [...columns, ["encoding", file ? $("#encoding").value : "utf-8"], ...picked];
  if (file && $("#worksheet").value) query.push(["sheet", $("#worksheet").value]);
  const source = file ?? new Blob([$("#pasted").value]);
  const { names, notes, ratings, error } = await upload("/api/roster", source, query).catch((error) => ({ error }));
  if (mine !== turn) return;
  const again = () => {
    picked = [];
    readRoster();
  };
  const seeding = Object.keys(ratings ?? {}).length ? ", seeded by rating" : ", seeded in this order";
  const parts = [
    names && html("p", {}, html("b", {}, count(names.length, "player"), file && ` in ${file.name}`), seeding),
    names && html("ol", { "aria-label": "Players" }, names.map((name) => html("li", {}, html("bdi", {}, name)))),
    html("ul", { class: "notes" }, (notes ?? [error.message + (error.picks ? " Choose:" : "")]).map((text) => note(text))),
    error?.picks?.map(pick),
    picked.length > 0 && button({ class: "quiet", onclick: again }, "Choose again"),
  ];
  put($("#roster-read"), (file || source.size > 0) && parts);
  $("#roster-help").hidden = source.size === 0;
  [shown, rated] = [names, ratings];
  $("#create").disabled = !names;
  showPlan();
}

function send(path, patience) {
  const { name, system, single, pie, rounds } = form.elements;
  const settings = { name: name.value, system: system.value, single: single.checked, pie: pie.checked };
  settings.rounds = system.value === "swiss" && rounds.value ? Number(rounds.value) : null;
  return post(`${path}?${queryOf(form, ...Object.keys(settings))}`, { ...settings, players: shown, ratings: rated }, patience);
}

async function showPlan() {
  const mine = ++planning;
  $("#swiss-rounds").hidden = form.elements.system.value !== "swiss";
  const { words, advice, shorter } = shown ? await send("/api/plan").catch((error) => ({ advice: error.message })) : {};
  if (mine !== planning) return;
  const shorten = () => {
    for (const [name, value] of Object.entries(shorter)) form.elements[name].value = value ?? "";
    pause();
    showPlan();
  };
  put(
    $("#plan"),
    words && html("p", {}, "It comes to ", html("b", {}, words), "."),
    advice && html("ul", { class: "notes" }, note(advice)),
    shorter && button({ onclick: shorten }, "Use the shorter format"),
  );
}

export function useRosterFile(chosen) {
  [file, picked] = [chosen, []];
  $("#column").value = $("#worksheet").value = "";
  readRoster();
}

export function setUp(created) {
  $("#pasted").value ||= kept((storage) => storage.getItem("pasted")) ?? "";
  setUpBoardForm(form)
    .then(() => $("#pasted").value && !file && readRoster())
    .catch(complain);
  for (const field of [$("#pasted"), $("#column"), $("#encoding"), $("#worksheet")]) {
    field.addEventListener("input", () => {
      if (field === $("#pasted")) file = null;
      kept((storage) => storage.setItem("pasted", $("#pasted").value));
      picked = [];
      forget();
      typing = setTimeout(readRoster, TYPING_MS);
    });
  }
  form.addEventListener("input", ({ target }) => target.name && target.name !== "name" && showPlan());
  form.addEventListener("submit", (event) => event.preventDefault());
  $("#create").addEventListener("click", () => {
    if (!form.reportValidity()) return;
    attempt($("#create"), async () => {
      await send("/api/event", PAIRING_MS);
      kept((storage) => storage.removeItem("pasted"));
      await created();
      pause();
    });
  });
}

// The table page: which board is in view, and what a tap on it does.

import { useCamera } from "./camera.js";
import { claiming } from "./claims.js";
import { answer, correcting, renderAnswers, renderQuestion } from "./corrections.js";
import { $, attempt, button, complain, isVideo, put, receiveFiles, say } from "./dom.js";
import { offers } from "./facts.js";
import { clearReceipts, renderHandIn, restoreReceipts } from "./handing-in.js";
import { forgetAll, tab } from "./kept.js";
import { describe } from "./marks.js";
import { renderPager, usePager } from "./pager.js";
import { addFiles, addTaken, desk, judgeAll, onChange, read, refreshPage, remove, restore, save } from "./photos.js";
import { pause } from "./presses.js";
import { renderSaving } from "./saving.js";
import { takeShared } from "./shared.js";
import { breaking, renderSolving } from "./solving.js";
import { stepOffer, stepping } from "./stepping.js";
import { tell, unruled } from "./telling.js";
import { otherSheets, renderVerdict } from "./verdict.js";
import { Viewer } from "./viewer.js";

const NO_TIPS = ["bad-file", "cut-short", "too-large", "newer-sheet"];
/**
 * What the board is being used for. Each has a `hint`, takes a `tap`, names the `doubt` to ask about, and can `render`
 * itself on the viewer and in its `panel`, if it has one. One that is `apart` shows a game of its own, without the tools.
 */
const MODES = [correcting, claiming, breaking, stepping];
const modeOf = (photo) =>
  photo.passing.exchange ? breaking : photo.passing.step ? stepping : photo.claiming ? claiming : correcting;
const viewer = new Viewer($("#viewer"), (spot) => modeOf(desk.photo).tap(desk.photo, spot));
let shownMode = null;

function showOnly(id) {
  for (const name of ["start", "busy", "advice", "answer"]) $(`#${name}`).hidden = name !== id;
  $("#kept").hidden = !desk.photos.length && $("#receipts").hidden;
  $("#remove").hidden = !desk.photo;
  renderPager();
}

/** Show a board or, for none, the way in. */
async function view(one) {
  desk.photo = one;
  complain(null);
  $("#correction").close();
  tab.setItem?.("in view", one?.id ?? "");
  if (!one) return showOnly("start");
  if (!one.result) {
    showOnly("busy");
    const doing = (words) => say(put($("#doing"), words ?? (isVideo(one.file.blob) ? "Watching the video…" : "Reading the board…")).textContent);
    const onSent = (part) => (part < 1 ? ($("#sent").value = part) : $("#sent").removeAttribute("value"));
    doing();
    return read(one, { onSent, onWait: doing }).then(
      (aimedAt) => (desk.photo === one ? view(aimedAt) : renderPager()),
      (failure) => desk.photo === one && advise(failure.message, { again: true }),
    );
  }
  if (!one.board) return advise(one.result.error.message, { tips: !NO_TIPS.includes(one.result.error.code) });
  showOnly("answer");
  viewer.open(one.board);
  shownMode = null;
  render(one);
  arrive($("#verdict"), one.result.verdict);
  await refreshPage(one);
  sendPending(one);
}

/** Send what a reload cut short, or what another tab has stored but has no ruling for. */
function sendPending(photo) {
  if (unruled(photo) && !photo.passing.waiting) tell(photo);
}

function advise(why, { tips = false, again = false }) {
  showOnly("advice");
  put($("#why"), why);
  $("#tips").hidden = !tips;
  $("#again").hidden = !again;
  arrive($("#advice h1"), why);
}

function arrive(heading, words) {
  scrollTo(0, 0);
  if ($("#pager").contains(document.activeElement)) say(words);
  else heading.focus({ preventScroll: true });
}

function render(photo) {
  const mode = modeOf(photo);
  $("#answer").classList.toggle("apart", Boolean(mode.apart));
  $("#answer").classList.toggle("stepping", mode === stepping);
  $("#answer").classList.toggle("with-panel", Boolean(mode.panel));
  for (const { panel } of MODES) if (panel) panel.hidden = panel !== mode.panel;
  renderVerdict(photo);
  const everyBoard = !photo.every && otherSheets(photo) && button({ onclick: judgeEvery }, "Judge every board in this picture");
  put($("#offers"), offers(photo, answer), stepOffer(photo), everyBoard);
  if (!mode.apart) viewer.show(photo, (spot) => describe(photo, spot));
  renderQuestion(photo, mode);
  renderTools(photo);
  if (mode === shownMode) return;
  viewer.fit();
  if (shownMode && mode.panel) for (const part of [mode.panel, $("#viewer")]) part.scrollIntoView({ block: "nearest" });
  shownMode = mode;
}

/** All that changes while the server is being asked. */
function renderTools(photo) {
  const mode = modeOf(photo);
  $("#modes").hidden = !photo.board.claims;
  $(`#modes [value=${photo.claiming ? "claim" : "correct"}]`).checked = true;
  put($("#tap-does"), mode.hint());
  mode.render(photo, viewer);
  renderSolving(photo);
  renderAnswers(photo);
  renderHandIn(photo);
  renderSaving(photo);
}

function judgeEvery({ currentTarget }) {
  const { photo } = desk;
  attempt(currentTarget, async () => {
    await judgeAll(photo, { onWait: (words) => complain(words && new Error(words)) });
    if (desk.photo === photo) view(photo);
    else renderPager();
  });
}

async function start() {
  await Promise.all([restore(), restoreReceipts()]);
  const last = tab.getItem?.("in view");
  view(desk.photos.find((photo) => photo.id === last) ?? null);
}

const started = start();

async function take(files) {
  await started;
  if (!files.length) return;
  $("#receipts").open = false;
  view(addFiles(files));
}

onChange((photo) => {
  if (photo === desk.photo && photo.board && !$("#answer").hidden) (photo.passing.waiting && modeOf(photo) === shownMode ? renderTools : render)(photo);
  renderPager();
  if (photo === desk.photo) sendPending(photo);
});
document.addEventListener("visibilitychange", () => !document.hidden && desk.photo && refreshPage(desk.photo));
usePager(view);
takeShared().then(take, complain);
receiveFiles([$("#camera"), $("#files")], take);
useCamera("/api/camera/judge", (taken) => {
  const answers = taken.filter(({ result }) => result);
  if (!answers.length) return;
  pause();
  view(addTaken(answers));
});
$("#again").addEventListener("click", () => view(desk.photo));
$("#modes").addEventListener("change", ({ target }) => {
  desk.photo.claiming = target.value === "claim";
  save(desk.photo);
  pause();
  render(desk.photo);
});
$("#remove").addEventListener("click", () => {
  const { file } = desk.photo;
  if (!confirm(`Remove ${file.name} from this browser, with its answers and claims?`)) return;
  remove(file);
  view(desk.photos.findLast((photo) => photo.file.id < file.id) ?? desk.photos[0] ?? null);
});
$("#clear").addEventListener("click", async () => {
  if (!confirm("Remove every photo, answer, claim and receipt from this browser? What was handed in still counts.")) return;
  desk.photos = [];
  clearReceipts();
  await forgetAll();
  view(null);
});

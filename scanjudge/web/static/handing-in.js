// Handing boards in for the tournament. Each receipt is kept, and follows what becomes of its game.

import { $, attempt, complain, html, icon, put, say } from "./dom.js";
import { forget, keep, kept } from "./kept.js";
import { nameOf } from "./pager.js";
import { changed, desk, ofFile, read, refreshPage } from "./photos.js";
import { pause } from "./presses.js";
import { GONE, patiently, post } from "./server.js";
import { tell } from "./telling.js";

const PATIENCE_MS = 30_000;
const FOLLOW_MS = 5000;
const MOST_RECEIPTS = 200;
const OUTCOMES = {
  sending: { sign: "upload", word: "being sent" },
  unknown: { sign: "ask", word: "with no reply" },
  counted: { sign: "tick", word: "counted" },
  waiting: { sign: "ask", word: "waiting" },
  refused: { sign: "alert", word: "not counted" },
};
const UNKNOWN = { outcome: "unknown", words: "No reply yet. It may have arrived, so the page keeps asking." };
const ABSENT = { outcome: "refused", words: "Not handed in: it has not reached the server. Hand it in again." };
const READ_ANEW = "The server was restarted, and has read the photo anew: check the verdict, and hand it in again.";
const OFFERED = $("#hand-in").dataset.offered === "true";
/** By a board's ticket. One that has `arrived` is in the event, and `answers` are those that went with it. */
const receipts = new Map();

/** Only a refusal shows that nothing was done. */
const refused = ({ status }) => (status >= 400 && status < 500) || status === 503;

const line = ({ outcome, words, suggested }, name) =>
  html(
    "li",
    { class: `note ${outcome}${outcome === "counted" ? "" : " warning"}` },
    icon(OUTCOMES[outcome].sign),
    html("span", {}, words, suggested && " Your answer went to the organiser as a suggestion.", name && html("small", {}, name)),
  );

function removeReceipt(receipt) {
  receipts.delete(receipt.id);
  forget("receipts", receipt);
}

function show() {
  const all = [...receipts.values()].sort((a, b) => b.when - a.when || a.order - b.order);
  for (const old of all.splice(MOST_RECEIPTS)) removeReceipt(old);
  const tally = Object.entries(OUTCOMES).map(([kind, { word }]) => [all.filter(({ outcome }) => outcome === kind).length, word]);
  $("#receipts").hidden = !all.length;
  put($("#receipts summary"), `Receipts: ${tally.filter(([many]) => many).map((part) => part.join(" ")).join(", ")}`);
  put($("#handed-in"), all.map((receipt) => line(receipt, receipt.name)));
  if (desk.photo?.board) renderHandIn(desk.photo);
}

/** News of any board but the one in view opens the list. */
function note(receipt, news) {
  const next = { ...receipt, ...news };
  receipts.set(next.id, next);
  $("#receipts").open ||= next.id !== desk.photo?.ticket;
  keep("receipts", next.outcome === "sending" ? { ...next, ...UNKNOWN } : next);
  show();
}

/** What handing a board in would do, if anything. */
function offer({ ticket, answers }) {
  const receipt = receipts.get(ticket);
  if (receipt?.outcome === "sending") return false;
  if (!receipt?.arrived) return "Hand in for the tournament";
  return Object.keys(answers).length > 0 && JSON.stringify(answers) !== receipt.answers && "Send your answer to the organiser";
}

export function renderHandIn(photo) {
  const words = OFFERED && offer(photo);
  put($("#hand-in"), icon("upload"), words).hidden = !words;
  put($("#receipt"), receipts.has(photo.ticket) && line(receipts.get(photo.ticket)));
  $("#hand-in-all").hidden = !OFFERED || !ofFile(photo).some((each) => each !== photo && (each.board ? offer(each) : !each.result));
}

/** What a player checks before handing a board in, as a string to compare. */
const serializeVerdict = ({ result: { status, outcome, cells, ticked, decisive }, drawn }) =>
  JSON.stringify([status, outcome, cells, ticked, decisive, drawn]);

async function handIn(photo, place) {
  const { answers } = photo;
  const checkedVerdict = serializeVerdict(photo);
  let receipt = { id: photo.ticket, name: nameOf(photo), ...place, answers: JSON.stringify(answers) };
  let before = receipts.get(receipt.id);
  const sending = (words) => note(before?.arrived ? before : receipt, { ...place, outcome: "sending", words: words ?? "Sending…" });
  const path = `/api/hand-in?${new URLSearchParams({ name: receipt.name })}`;
  const send = () => patiently(() => post(path, { evidence: photo.evidence, answers }, PATIENCE_MS), sending);
  /** A board shows the receipt of its current ticket, which changes if the new evidence differs, as a camera's does. */
  function moveReceipt() {
    if (before?.arrived) note(before);
    else removeReceipt(receipt);
    receipt = { ...receipt, id: photo.ticket };
    before = receipts.get(receipt.id);
    sending();
  }
  async function afterRestart(error) {
    if (error.status !== GONE) throw error;
    const failure = await tell(photo); // renews the evidence
    if (failure || !receipts.has(receipt.id)) throw Object.assign(error, { message: failure?.message });
    if (photo.ticket !== receipt.id) moveReceipt();
    if (serializeVerdict(photo) !== checkedVerdict) throw Object.assign(error, { message: READ_ANEW });
    return send();
  }
  sending();
  let news;
  try {
    const { outcome, words, passed_on } = await send().catch(afterRestart);
    news = { outcome, words, suggested: passed_on, arrived: true };
  } catch (error) {
    if (before?.arrived) complain(new Error(`Your answer may not have reached the organiser. ${error.message}`));
    news = before?.arrived ? before : refused(error) ? { outcome: "refused", words: `Not handed in. ${error.message}` } : UNKNOWN;
  }
  if (!receipts.has(receipt.id)) return; // everything was cleared meanwhile
  note(receipt, news);
  say(news.words);
  if (news === UNKNOWN) follow();
}

/** One after another, each page being read first if it has not been. */
async function handInAll(first) {
  const when = Date.now();
  for (let order = 0, photo; (photo = ofFile(first)[order]); order++) {
    await refreshPage(photo);
    if (!photo.result) {
      await read(photo);
      changed(photo);
    }
    const unread = { id: photo.id, name: nameOf(photo), when, order, closed: true };
    if (!photo.board) note(unread, { outcome: "refused", words: `Not counted. ${photo.result.verdict}` });
    else if (offer(photo)) await handIn(photo, { when, order });
  }
}

async function follow() {
  const asked = [...receipts.values()].filter(({ outcome, closed }) => outcome !== "sending" && !closed);
  const answer = asked.length && (await post("/api/receipts", { tickets: asked.map(({ id }) => id) }).catch(() => null));
  for (const receipt of answer ? asked.filter((each) => receipts.get(each.id) === each) : []) {
    const { outcome, words } = answer.receipts[receipt.id] ?? {};
    if (words && words !== receipt.words) {
      const suggested = receipt.suggested ?? (receipt.answers !== "{}" && outcome !== "refused");
      note(receipt, { outcome, words, suggested, arrived: true });
      say(words);
    } else if (!words && receipt.arrived) {
      note(receipt, { outcome: "refused", words: `Not in this tournament. In an earlier one: ${receipt.words}`, arrived: false, closed: true });
    } else if (!words && receipt.outcome === "unknown") {
      note(receipt, ABSENT);
    }
  }
}

export function clearReceipts() {
  receipts.clear();
  show();
}

export async function restoreReceipts() {
  if (!OFFERED) return;
  for (const receipt of await kept("receipts")) receipts.set(receipt.id, receipt);
  show();
  const loop = async () => {
    if (!document.hidden) await follow();
    setTimeout(loop, FOLLOW_MS);
  };
  loop();
}

$("#hand-in").addEventListener("click", async () => {
  const { photo } = desk;
  pause();
  await refreshPage(photo);
  const showReceipt = () => desk.photo === photo && $("#receipt").scrollIntoView({ block: "nearest" });
  const finished = handIn(photo, { when: Date.now(), order: 0 });
  showReceipt();
  await finished;
  if (receipts.get(photo.ticket)?.outcome === "refused") showReceipt(); // a new verdict may have moved it
});
$("#hand-in-all").addEventListener("click", ({ currentTarget }) => {
  pause();
  attempt(currentTarget, () => handInAll(desk.photo));
  $("#receipts").open = true;
  scrollTo(0, 0);
});
addEventListener("beforeunload", (event) => [...receipts.values()].some(({ outcome }) => outcome === "sending") && event.preventDefault());

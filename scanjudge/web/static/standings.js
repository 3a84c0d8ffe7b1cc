// The pairings and standings for a room. They refresh themselves, and in full screen a long list turns its own pages.

import { $, complain, note, put } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { bracket, pairings } from "./pairings.js";
import { disputes, rankingTable, stage } from "./ranking.js";
import { watch } from "./server.js";

const PAGE_MS = 8000;

let invitation = null;
let event = null;

function show(answer) {
  showInvitation((invitation = answer.invitation));
  event = answer.event;
  put($("#name"), event?.name ?? "Standings");
  put($("#stage"), event ? stage(event) : "The tournament has not begun.");
  put($("#disputes"), disputes(event));
  $("#view").hidden = !event;
  $("#part [value=bracket]").hidden = !event?.bracket.length;
  const rounds = Array.from({ length: event?.rounds ?? 0 }, (_, k) => new Option(`Round ${k + 1}`, k + 1));
  const chosen = $("#round").value <= rounds.length ? $("#round").value : "";
  if ($("#round").length !== rounds.length + 1) put($("#round"), new Option("In play", ""), rounds).value = chosen;
  draw();
}

function draw() {
  const parts = { bracket, pairings, table: () => rankingTable(event, Number($("#top").value)) };
  for (const [id, content] of Object.entries(parts)) {
    const part = put($(`#${id}`), event && content(event));
    part.hidden = !part.firstChild || ![id, ""].includes($("#part").value);
  }
}

const refresh = watch(() => `/api/standings?round=${$("#round").value}`, show, (error) => {
  showInvitation(!error && invitation);
  const text = error ? `This may be out of date. ${error.message}` : "";
  if (text !== $("#stale").textContent) put($("#stale"), text && note(text));
});

$("#view").addEventListener("input", ({ target }) => (target.id === "round" ? refresh() : draw()));
$("#project").addEventListener("click", () => $("#screen").requestFullscreen().catch(complain));

setInterval(() => {
  for (const part of document.fullscreenElement ? $("#boards").children : []) {
    const atEnd = part.scrollTop + part.clientHeight >= part.scrollHeight - 2;
    part.scrollTo({ top: atEnd ? 0 : part.scrollTop + part.clientHeight * 0.8 });
  }
}, PAGE_MS);

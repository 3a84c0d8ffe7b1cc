// Checking a chain. Each player has a claim, with its own colour and verdict, and taps go to the one that is chosen.

import { $, html, icon, put } from "./dom.js";
import { markOf } from "./marks.js";
import { changed, desk, save } from "./photos.js";
import { pause } from "./presses.js";
import { tell } from "./telling.js";

const VERDICTS = {
  true: { sign: "tick", short: "Holds", words: "It holds." },
  false: { sign: "alert", short: "No win", words: "Not a win as tapped." },
  null: { sign: "ask", short: "Not sure", words: "Not sure." },
};
const UNTAPPED = ["A chain", "Other's chain"];
const choices = [...document.querySelectorAll("#claimants label")];

function change(edit) {
  const { photo } = desk;
  const { claimant, claims } = photo;
  if (!edit(claims[claimant]).length && !claims[claimant].length) return;
  tell(photo, (latest) => ({ claims: latest.claims.map((ids, k) => (k === claimant ? edit(ids) : ids)) }));
}

function standing({ claims, ruled, checked }, k) {
  if (!claims[k].length) return { sign: "person", short: UNTAPPED[k], reason: "Tap its first cell or link on the board." };
  if (claims[k] !== ruled.claims[k]) return { sign: "ask", short: "Checking…", reason: "Checking…" };
  return { ...VERDICTS[checked[k].valid], ...checked[k] };
}

export const claiming = {
  panel: $("#claiming"),

  hint: () => "Tap along the chain, in turn.",

  tap(photo, spot) {
    const id = spot.cell ?? spot.links.find((link) => markOf(photo, link) === "drawn") ?? spot.links[0];
    const added = photo.claims[photo.claimant].includes(id) ? [] : [id]; // by what this tab shows
    change((ids) => [...ids.filter((other) => other !== id), ...added]);
  },

  /** The doubtful cell on which the chosen claim hangs, if any. */
  doubt(photo) {
    const { valid, flaw } = photo.checked[photo.claimant] ?? {};
    return valid === null ? flaw.find((id) => photo.result.doubtful.includes(id)) : undefined;
  },

  render(photo, viewer) {
    viewer.pin(photo.claims);
    choices.forEach((choice, k) => {
      $("input", choice).checked = k === photo.claimant;
      put($("small", choice), standing(photo, k).short);
    });
    const { sign, words, reason, valid } = standing(photo, photo.claimant);
    const tapped = photo.claims[photo.claimant].length > 0;
    put($("#claim"), icon(sign), html("span", {}, words && [html("b", {}, words), " "], reason));
    $("#claim").classList.toggle("warning", tapped && !valid);
    for (const id of ["#step-back", "#clear-claim"]) $(id).setAttribute("aria-disabled", !tapped);
  },
};

$("#claimants").addEventListener("change", ({ target }) => {
  desk.photo.claimant = Number(target.value);
  save(desk.photo);
  changed(desk.photo);
});
$("#step-back").addEventListener("click", () => change((ids) => ids.slice(0, -1)));
$("#clear-claim").addEventListener("click", () => {
  change(() => []);
  pause();
});

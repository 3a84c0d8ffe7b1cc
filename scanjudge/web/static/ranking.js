// The standings as a table, for the organiser's page and for the room's.

import { count, html, note } from "./dom.js";

/** 2.5 as 2½. */
export const points = (number) => (number % 1 === 0.5 ? `${Math.floor(number) || ""}½` : String(number));

/** Who held which mark. */
export const seats = ({ holders: [x, o], swapped }) => `${x} (X) – ${o} (O)${swapped ? ", after a swap" : ""}`;

export function stage(event) {
  const name = { swiss: "Swiss", knockout: "Knockout" }[event.system];
  const system = name ? `${name}, round ${event.rounds} of ${event.planned_rounds}` : `Round robin, round ${event.current} of ${event.rounds}`;
  const parts = [
    event.board,
    system,
    `${event.games_done} of ${count(event.games_in_all, "game")} done`,
    event.games_in_review > 0 && `${event.games_in_review} in review`,
    ...event.resting.map((player) => `${player} has the bye`),
  ];
  return parts.filter(Boolean).join(" · ");
}

function remarks({ withdrawn, byes, in_review }) {
  const words = [withdrawn && "withdrew", byes > 0 && count(byes, "bye"), in_review > 0 && `${in_review} in review`];
  return words.some(Boolean) && html("small", {}, ` (${words.filter(Boolean).join(", ")})`);
}

/** What the page must say while a knockout's match may not stand. */
export const disputes = (event) => (event?.disputes ?? []).map((text) => note(`Not final. ${text}`));

/** With `top`, it ends at that place. */
export function rankingTable({ standings: all, tie_breaks: tieBreaks, tie_break_names: names, explanation }, top) {
  const standings = all.filter(({ rank }) => !top || rank <= top);
  const rated = standings.some(({ rating }) => rating) ? ["rating", "performance"] : [];
  const head = (text, kind) => html("th", { scope: "col", class: kind }, text);
  const title = (name) => names[name] ?? name[0].toUpperCase() + name.slice(1);
  const row = (line) =>
    html(
      "tr",
      { class: line.rank === 1 && line.points > 0 && "leader" },
      html("td", {}, line.rank),
      html("th", { scope: "row" }, html("bdi", {}, line.player), remarks(line)),
      html("td", {}, line.played),
      html("td", {}, line.wins),
      html("td", { class: "points" }, points(line.points)),
      tieBreaks.map((name) =>
        html("td", { class: "detail" }, line.tie_breaks[name] === null ? "–" : points(line.tie_breaks[name])),
      ),
      rated.map((name) => html("td", { class: "detail" }, line[name] ?? "–")),
    );
  const heads = [html("span", { class: "unseen" }, "Rank"), "Player", "Played", "Won", "Points"].map((text) =>
    head(text),
  );
  return html(
    "table",
    { "aria-label": "Standings" },
    explanation && html("caption", { class: "hint" }, explanation),
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        heads,
        [...tieBreaks, ...rated].map((name) => head(title(name), "detail")),
      ),
    ),
    html("tbody", {}, standings.map(row)),
  );
}

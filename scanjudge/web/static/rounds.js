// The list of games, round by round.

import { $, button, html, icon, put, refill } from "./dom.js";
import { points } from "./ranking.js";

const opened = new Map();

function standing(game) {
  const words = {
    done: () => [icon("tick"), (game.swapped ? [...game.points].reverse() : game.points).map(points).join(" – ")],
    review: () => [icon("ask"), "Review"],
    missing: () => (game.unfinished ? "Being played" : "No sheet"),
    cancelled: () => "Cancelled",
  };
  return html("span", { class: `standing ${game.status}` }, words[game.status]());
}

function gameLine(game, open) {
  const player = (name) => html(name === game.winner ? "b" : "span", {}, html("bdi", {}, name));
  return html(
    "li",
    {},
    button(
      { class: "game", "data-name": `game ${game.number}`, onclick: () => open(game.number) },
      html("span", {}, player(game.holders[0]), " – ", player(game.holders[1])),
      html(
        "small",
        {},
        `Table ${game.table} · Game ${game.number}`,
        game.decider && " · decider",
        game.added && " · added",
        game.by === "adjudication" && " · adjudicated",
        game.swapped && " · swapped",
        game.warnings.length > 0 && " · has a warning",
      ),
      standing(game),
    ),
  );
}

export function showRounds(event, open) {
  const only = $("#filter :checked").value;
  const unsettled = (game) => ["missing", "review"].includes(game.status);
  const current = event.games.find(unsettled)?.round ?? event.rounds;
  const listed = event.games.filter((game) => !only || game.status === only);
  const rounds = [...new Set(listed.map((game) => game.round))].map((round) => {
    const games = event.games.filter((game) => game.round === round);
    const tally = (status, words) => {
      const number = games.filter((game) => game.status === status).length;
      return number > 0 && `${number} ${words}`;
    };
    const state = [tally("missing", "missing"), tally("review", "to review")].filter(Boolean).join(", ") || "Complete";
    const list = html("ul", { class: "lines" });
    const without = (players, why) =>
      players.filter((each) => each.round === round).map(({ player }) => html("li", { class: "hint" }, `${player} ${why}`));
    const fill = () =>
      put(
        list,
        listed.filter((game) => game.round === round).map((game) => gameLine(game, open)),
        !only && [without(event.byes, "has a bye"), without(event.absent, "is absent")],
      );
    const summary = html("summary", { "data-name": `round ${round}` }, `Round ${round} `, html("small", {}, state));
    const details = html(
      "details",
      { class: "card round", open: opened.get(round) ?? round === (only ? listed[0].round : current) },
      summary,
      list,
    );
    summary.addEventListener("click", () => {
      opened.set(round, !details.open);
      fill();
    });
    if (details.open) fill(); // a large round robin has more than a thousand games
    return details;
  });
  put($("#missing"), `Missing (${event.games.filter((game) => game.status === "missing").length})`);
  refill($("#rounds"), rounds.length ? rounds : html("p", { class: "card hint" }, "No sheet is missing."));
}

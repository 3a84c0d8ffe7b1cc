// Who sits where, and a knockout's bracket.

import { html } from "./dom.js";
import { points } from "./ranking.js";

export function pairings({ pairings: { round, tables }, single }) {
  const seat = (mark, player) => html("span", {}, html("b", {}, mark), " ", html("bdi", {}, player));
  const line = ({ table, x, o, games }) =>
    table
      ? html("li", {}, html("b", {}, html("span", { class: "unseen" }, "Table "), table), seat("X", x), seat("O", o))
      : html("li", {}, html("span"), html("bdi", {}, x), html("small", {}, games));
  const exchange = !single && tables.some(({ games }) => games.includes(" and "));
  const how = `By table. X starts${exchange ? "; exchange X and O for the second game" : ""}.`;
  return [html("h2", {}, `Round ${round} `, html("small", {}, how)), html("ul", { "aria-label": "Pairings" }, tables.map(line))];
}

export function bracket({ bracket: rounds }) {
  const place = ({ player, note, score, won }) =>
    html(
      "p",
      { class: won && "won" },
      player ? html("bdi", {}, player) : html("i", {}, note),
      score !== "" && html("span", {}, points(score)),
    );
  const column = ({ name, matches }) =>
    html("section", {}, html("h3", {}, name), html("ul", {}, matches.map((match) => html("li", {}, match.map(place)))));
  return rounds.map(column);
}

// Try to break it: the doubter taps a move, and the server answers it from the proof, until the chain is whole.

import { $, complain, html, icon, put, say, svg } from "./dom.js";
import { post } from "./server.js";
import { bounds } from "./shapes.js";

const OTHER = { X: "O", O: "X" };

/** A game against the proof that `winner` wins. `moves` are the doubter's, and the rest is the server's last answer. */
export class Exchange {
  constructor(photo, winner, onChange) {
    Object.assign(this, { photo, winner, doubter: OTHER[winner], onChange, moves: [], waiting: false });
  }

  /** Go to the game after these moves. One that is made before the last has been answered does not count. */
  async play(moves) {
    if (this.waiting) return;
    this.waiting = true;
    complain(null);
    try {
      const { certificate } = this.photo;
      Object.assign(this, await post("/api/exchange", { certificate, winner: this.winner, moves }), { moves });
      say(this.words().join(" "));
    } catch (error) {
      complain(error);
    }
    this.waiting = false;
    this.onChange();
  }

  tap({ cell }) {
    if (!this.over && !this.marks[cell]) this.play([...this.moves, cell]);
  }

  describe({ cell }) {
    const { groups, bridges, areas } = this.plan;
    const other = bridges.find((pair) => pair.includes(cell))?.find((id) => id !== cell);
    const notes = [
      this.over && groups.includes(cell) && "in the winning chain",
      other && `a bridge with ${other}`,
      areas.flat().includes(cell) && `in a link of ${this.winner}'s`,
    ];
    return [`${cell}: ${this.marks[cell] ?? "empty"}`, ...notes.filter(Boolean)].join(", ");
  }

  /** What has just happened, and what comes next. */
  words() {
    const { winner, doubter, moves, replies, plan } = this;
    const last = moves.length
      ? `You played ${moves.at(-1)}, and ${winner} answers ${replies.at(-1)}.`
      : `You are ${doubter}.${plan.first ? ` ${winner} plays ${plan.first}.` : ""}`;
    if (this.over) return [`${winner}'s chain is whole.`, last];
    const unclear = !moves.length && this.photo.result.doubtful.length > 0;
    return [last, `${unclear ? "Every unclear cell counts in your favour. " : ""}Tap an empty cell.`];
  }

  render(viewer) {
    const [head, rest] = this.words();
    put($("#exchange"), icon(this.over ? "tick" : "person"), html("span", {}, html("b", {}, head), ` ${rest}`));
    for (const id of ["#unplay", "#replay"]) $(id).setAttribute("aria-disabled", !this.moves.length);
    viewer.stage(this.photo, (spot) => this.describe(spot), this.shapes(this.photo.board));
  }

  /** The marks, what is left of the proof, and the moves that are not on the paper. */
  shapes({ cells }) {
    const { winner, doubter, plan, marks } = this;
    const { span } = bounds(Object.values(cells)[0].outline);
    const cell = (id, kind) => svg("polygon", { class: kind, points: cells[id].outline.join(" ") });
    const dot = (id, r) => svg("circle", { cx: cells[id].at[0], cy: cells[id].at[1], r: r * span });
    const bridge = (pair) =>
      svg(
        "g",
        { class: `bridge by-${winner}` },
        svg("polyline", { points: pair.map((id) => cells[id].at).join(" "), "stroke-width": 0.06 * span }),
        pair.map((id) => dot(id, 0.11)),
      );
    const latest = [this.moves.at(-1), this.replies.at(-1) ?? plan.first];
    const stone = (id, player) =>
      svg(
        "g",
        { class: `stone by-${player}${latest.includes(id) ? " latest" : ""}` },
        dot(id, 0.32),
        svg("text", { x: cells[id].at[0], y: cells[id].at[1], "font-size": 0.42 * span }, player),
      );
    return [
      Object.entries(marks).map(([id, mark]) => cell(id, `held by-${mark}`)),
      plan.areas.map((area, k) => area.map((id) => cell(id, `area area-${k % 4}`))),
      plan.groups.map((id) => cell(id, `group by-${winner}`)),
      plan.bridges.map(bridge),
      this.moves.map((id) => stone(id, doubter)),
      [plan.first, ...this.replies].filter(Boolean).map((id) => stone(id, winner)),
    ];
  }
}

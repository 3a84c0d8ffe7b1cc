// The overlay, with a target on every spot of the board for a finger, a mouse, the arrow keys or a screen reader.

import { $, put, svg } from "./dom.js";
import { bounds, distance, jpeg, outline, spotOutline } from "./shapes.js";
import { Zoom } from "./zoom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

export class Viewer {
  constructor(root, onTap) {
    Object.assign(this, { onTap, picture: $(".window svg", root) });
    this.zoom = new Zoom($(".window", root), this.picture, $("[data-zoom=in]", root), $("[data-zoom=out]", root));
    this.picture.addEventListener("click", (event) => this.tap(event));
    this.picture.addEventListener("keydown", (event) => this.press(event));
  }

  /** Lay out a board. The viewer must be in view, to be measured. */
  open(board) {
    this.board = board;
    this.targets = board.spots.map((spot, index) => {
      const points = spotOutline(board, spot);
      const node = svg("polygon", {
        class: "spot",
        points: points.join(" "),
        role: "button",
        tabindex: index ? -1 : 0,
      });
      return { spot, node, span: bounds(points).span };
    });
    this.image = svg("image", { preserveAspectRatio: "none", "aria-hidden": "true" });
    this.pins = svg("g", { class: "pins", "aria-hidden": "true" });
    put(
      this.picture,
      this.image,
      this.targets.map(({ node }) => node),
      this.pins,
    );
    this.picture.setAttribute("viewBox", board.frame.join(" "));
    const [, , width, height] = board.frame;
    this.zoom.reset(width / height);
  }

  /** Show an overlay, and give every spot the name that `describe` has for it. */
  show({ overlay, overlay_size: [width, height] }, describe) {
    for (const [name, value] of Object.entries({ href: jpeg(overlay), width, height }))
      this.image.setAttribute(name, value);
    for (const { spot, node } of this.targets) node.setAttribute("aria-label", describe(spot));
  }

  /** Show the bare photo, for a game that is drawn over it. Its codes are covered, so that no screenshot can be handed in. */
  stage({ evidence, board }, describe, shapes) {
    this.show({ overlay: evidence.picture, overlay_size: board.page }, describe);
    this.draw([board.codes.map((code) => svg("polygon", { class: "cover", points: code.join(" ") })), shapes]);
  }

  /** Fit the board to its window again, which has changed its height. */
  fit() {
    this.zoom.by(1);
  }

  /** Number the steps of two claims, on opposite sides of each cell. */
  pin(claims) {
    const size = Math.min(this.targets[0].span * 0.22, 5);
    const pip = (id, index, claim) => {
      const {
        middle: [x, y],
        span,
      } = bounds(outline(this.board, id));
      const lift = span * (this.board.cells[id] ? 0.24 : 0.16) * (claim ? -1 : 1);
      return svg(
        "g",
        { class: `pip claim-${claim + 1}`, transform: `translate(${x - lift} ${y - lift})` },
        svg("circle", { r: size }),
        svg("text", { "font-size": size * 1.3 }, index + 1),
      );
    };
    this.draw(claims.map((steps, claim) => steps.map((id, index) => pip(id, index, claim))));
  }

  /** Lay shapes over the picture, in place of any before. */
  draw(shapes) {
    put(this.pins, shapes);
  }

  tap(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM().inverse());
    const away = ({ spot }) => distance(spot.at, [x, y]);
    const hit = this.targets.find(({ node }) => node === event.target);
    const target = hit ?? least(this.targets, away);
    if (!hit && away(target) > target.span) return;
    this.focus(target, { preventScroll: true });
    this.onTap(target.spot);
  }

  press(event) {
    const from = this.targets.find(({ node }) => node === event.target);
    if (!from || !(event.key in ARROWS || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!(event.key in ARROWS)) return this.onTap(from.spot);
    const [ux, uy] = ARROWS[event.key];
    const cost = ({ spot }) => {
      const [dx, dy] = [spot.at[0] - from.spot.at[0], spot.at[1] - from.spot.at[1]];
      const [ahead, aside] = [dx * ux + dy * uy, dx * uy + dy * ux];
      // Of two cells equally far aside, up and down take opposite ones, so that one undoes the other.
      return ahead > Math.abs(aside) * 0.6 ? ahead + Math.abs(aside) * 1.5 - aside * 0.05 : Infinity;
    };
    const to = least(this.targets, cost);
    if (cost(to) < Infinity) this.focus(to);
  }

  focus(target, options) {
    for (const { node } of this.targets) node.setAttribute("tabindex", node === target.node ? 0 : -1);
    target.node.focus(options);
  }
}

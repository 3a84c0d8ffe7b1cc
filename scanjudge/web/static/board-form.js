// The fields that choose a board. All that differs between games comes from the server's list.

import { $, html, put } from "./dom.js";
import { get } from "./server.js";

const capital = (text) => text[0].toUpperCase() + text.slice(1).replaceAll(/[-_]/g, " ");

const check = (name, title, help) =>
  html(
    "label",
    { class: "check" },
    html("input", { type: "checkbox", name }),
    html("span", {}, title, " ", html("small", {}, help)),
  );

const field = (title, control, help) => html("label", { class: "field" }, title, control, html("small", {}, help));

function optionField({ name, help, bits, choices }) {
  if (choices.length)
    return field(
      capital(name),
      html(
        "select",
        { name },
        choices.map((word) => new Option(word)),
      ),
      help,
    );
  if (bits === 1) return check(name, capital(name), help);
  return field(capital(name), html("input", { type: "number", name, min: 0, max: 2 ** bits - 1 }), help);
}

export async function setUpBoardForm(form) {
  const { games, most_seed } = await get("/api/games");
  const { game: menu, size } = form.elements;
  function showGame() {
    const game = games[menu.selectedIndex];
    const seed = html("input", { type: "number", name: "seed", min: 0, max: most_seed });
    const blank = game.seeded === "optional" ? " Leave it empty for the regular one." : "";
    put(
      size,
      game.sizes.map((n) => new Option(n, n, false, n === game.default_size)),
    );
    put($("[data-rule]", form), game.rule);
    put(
      $("[data-options]", form),
      game.seeded !== "never" && field("Seed", seed, `Each number draws another board.${blank}`),
      game.options.map(optionField),
      game.counters && check("counters", "Play with counters", "Stones or beads in place of a pen"),
    );
    $("[data-options]", form).parentNode.hidden = !$("[data-options] *", form);
  }
  put(
    menu,
    games.map((game) => new Option(game.title, game.name)),
  );
  menu.addEventListener("input", showGame);
  showGame();
  if (/-(US|CA|MX|PH)$/.test(navigator.language)) form.elements.paper.value = "letter";
}

/** The form's choices as a query, but for the fields named. */
export const queryOf = (form, ...without) =>
  new URLSearchParams([...new FormData(form)].filter(([name, value]) => value !== "" && !without.includes(name)));

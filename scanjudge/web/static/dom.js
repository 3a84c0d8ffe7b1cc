// Building and telling. Text only ever goes into the page as text, never as markup.

export const $ = (selector, within = document) => within.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, children);
}

/** Replace a node's children. Lists are flattened, and false, null and "" are left out. */
export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `/static/icons.svg#${name}` }));

export const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, children);

export const note = (text, symbol = "alert") =>
  html("li", { class: symbol === "alert" ? "note warning" : "note" }, icon(symbol), html("span", {}, text));

/** `put`, with the keyboard's focus passing to the new node that has the same `data-name`. */
export function refill(node, ...children) {
  const name = node.contains(document.activeElement) && document.activeElement.dataset.name;
  put(node, children);
  if (name) $(`[data-name="${CSS.escape(name)}"]`, node)?.focus({ preventScroll: true });
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  return bytes;
}

export const isVideo = (file) => file.type.startsWith("video/");

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** A row of answers: `choices` as the server gives them, with `current` shown as pressed. */
export function choiceRow(choices, choose, current = null) {
  const one = ({ mark, label, key, note }) =>
    button(
      {
        "data-key": key,
        "aria-keyshortcuts": key,
        "aria-pressed": current && String(mark === current),
        onclick: () => choose(mark),
      },
      label,
      note && html("small", {}, note),
      key && html("kbd", { "aria-hidden": "true" }, key),
    );
  return html("div", { class: "choices" }, choices.map(one));
}

/** For a move's number. */
export const numberField = () =>
  html("input", { type: "text", inputmode: "numeric", pattern: "[1-9][0-9]{0,2}", title: "A number from 1 to 999", required: true, autocomplete: "off" });

/** The way to answer with a number that no button has. */
export function numberForm(title, choose) {
  const input = numberField();
  const onsubmit = (submit) => {
    submit.preventDefault();
    choose(input.value);
  };
  return html("form", { class: "fields number", onsubmit }, html("label", { class: "field" }, title, input), html("button", {}, "Set"));
}

/** Tell a screen reader. */
export function say(text) {
  $("#spoken").textContent = text;
}

export function complain(error) {
  $("#trouble").hidden = !error;
  $("#trouble p").textContent = error?.message ?? "";
}

/** Do one thing at a time for a control, and show what goes wrong. The control keeps the keyboard's focus. */
export async function attempt(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  complain(null);
  try {
    await work();
  } catch (error) {
    complain(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/** Take the files that are dropped on the page, pasted into it, or picked in one of `inputs`. */
export function receiveFiles(inputs, take) {
  const offer = (files) => files.length && take([...files]);
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  for (const input of inputs) {
    input.addEventListener("change", () => {
      offer(input.files);
      input.value = "";
    });
  }
  addEventListener(
    "paste",
    (event) => event.target.matches?.("input[type=text], textarea") || offer(event.clipboardData.files),
  );
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    offer(event.dataTransfer.files);
  });
}

$("#trouble button").addEventListener("click", () => complain(null));

addEventListener("click", ({ target }) => {
  const opener = target.closest?.("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).click();
  if (target.matches?.("dialog") || target.closest?.("[data-closes]")) target.closest("dialog").close();
});

// A letter presses the button in view that bears it. A held key does not answer a second question.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input:not([type=radio]), textarea, select")) return;
  const buttons = [...($("dialog[open]") ?? document).querySelectorAll("button[data-key]")];
  const pressed = buttons.find((each) => each.dataset.key === event.key.toLowerCase() && each.offsetParent);
  if (pressed) {
    event.preventDefault();
    pressed.click();
  }
});

// The cookie has the token by now, and the organiser's must not show on a projector.
if (document.body.dataset.role === "organiser" && location.search) {
  history.replaceState(null, "", location.pathname + location.hash);
}

// One press, one decision. The second half of a double tap must not land on whatever the first has brought into view.

const PAUSE_MS = 450;
const root = document.documentElement;
let timer = 0;
let lastKey = null;
let spentKey = null;

/** Call when a press has been taken, and when a question appears. For a moment no tap lands, nor the same key again. */
export function pause() {
  spentKey = lastKey;
  root.classList.add("pausing");
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove("pausing"), PAUSE_MS);
}

addEventListener("pointerdown", () => (lastKey = null), true);
addEventListener(
  "keydown",
  (event) => {
    const again = event.key === spentKey && (event.repeat || root.classList.contains("pausing"));
    const decides = /^(.|Enter)$/.test(event.key) && !event.target.matches("input:not([type=radio]), textarea, select");
    if (again && decides) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      [lastKey, spentKey] = [event.key, null];
    }
  },
  true,
);

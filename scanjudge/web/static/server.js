// Talking to the server. Every failure is an Error whose message is a sentence for the user.

import { count, html } from "./dom.js";

const MOST_UPLOAD = Number(document.body.dataset.mostUpload);
const REFRESH_MS = 2500;
const PATIENCE_MS = 15_000;
const LATE = "The server did not answer in time: check the Wi-Fi, and whether this took effect.";
const SILENT = "The server does not answer: check the Wi-Fi, and that scanjudge is still running.";
const TOO_MUCH = "That is more than this server takes at once: send a smaller file, or split it.";
const BUSY = "The server is busy: try again in a moment.";
const MOST_WAIT = 30; // seconds
const MOST_TRIES = 4;
export const [FORBIDDEN, GONE, TOO_LARGE, TOO_MANY] = [403, 410, 413, 429];
/** For the answers of a proxy, which come with no sentence. */
const SENTENCES = { 0: SILENT, [TOO_LARGE]: TOO_MUCH, [TOO_MANY]: BUSY, 502: SILENT, 503: BUSY, 504: LATE };

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** `wait` is the seconds after which the server asks to be tried again, or 0. */
function failure(status, text, retryAfter) {
  let message = SENTENCES[status] ?? `The server answered with error ${status}: try again.`;
  let picks;
  try {
    ({ error: message = message, picks } = JSON.parse(text));
  } catch {
    // Not one of the application's own answers.
  }
  return Object.assign(new Error(message), { status, picks, wait: Number(retryAfter) || 0 });
}

/** Ask again when a busy server says to, a few times. `onWait` gets words to show meanwhile, and then nothing. */
export async function patiently(ask, onWait) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (!error.wait || error.wait > MOST_WAIT || tries === MOST_TRIES) throw error;
      onWait?.(`The server is busy. Trying again in ${count(error.wait, "second")}…`);
      await sleep(1000 * error.wait);
      onWait?.();
    }
  }
}

async function call(url, options) {
  const response = await fetch(url, options).catch(() =>
    Promise.reject(options?.signal?.aborted ? new Error(LATE) : failure(0)),
  );
  if (!response.ok) throw failure(response.status, await response.text(), response.headers.get("Retry-After"));
  return response;
}

const inJson = (body) => ({ headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const get = async (url) => (await call(url)).json();

export async function post(url, body = {}, patience = PATIENCE_MS) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const options = { method: "POST", ...inJson(body) };
  try {
    const response = await call(url, { ...options, signal: stop.signal });
    return await response.json().catch(() => Promise.reject(new Error(LATE)));
  } finally {
    clearTimeout(timer);
  }
}

/** Send a file. The answer is one JSON object a line: each goes to `onLine` as it comes, and the last is returned. */
export function upload(path, file, query = {}, { onSent, onLine, patience = 0 } = {}) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_UPLOAD) {
      const message = `${file.name} is more than ${MOST_UPLOAD / 2 ** 20} MB: send a smaller file, or split it.`;
      throw Object.assign(new Error(message), { status: TOO_LARGE });
    }
    const request = new XMLHttpRequest();
    let read = 0;
    let last = null;
    const readLines = () => {
      const text = request.status === 200 ? request.responseText : "";
      for (let end; (end = text.indexOf("\n", read)) >= 0; read = end + 1) {
        last = JSON.parse(text.slice(read, end));
        if (!last.error) onLine?.(last);
      }
    };
    request.upload.onprogress = (event) => onSent?.(event.loaded / event.total);
    request.onprogress = readLines;
    request.onerror = () => reject(failure(0));
    request.ontimeout = () => reject(new Error(LATE));
    request.onload = () => {
      readLines();
      if (last && !last.error) resolve(last);
      else reject(last ? new Error(last.error) : failure(request.status, request.responseText, request.getResponseHeader("Retry-After")));
    };
    request.open("POST", `${path}?${new URLSearchParams([["name", file.name ?? ""], ...new URLSearchParams(query)])}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.timeout = patience;
    request.send(file);
  });
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Save what the server makes, and return the notes that come with it. */
export async function download(url, method = "GET", body = null) {
  const response = await call(url, { method, ...(body && inJson(body)) });
  save(await response.blob(), response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1]);
  return JSON.parse(response.headers.get("Scanjudge-Notes") ?? "[]");
}

/** Keep `show` up to date with `address()` while the page is in view. The function returned asks at once. */
export function watch(address, show, onTrouble) {
  let asked = 0;
  let shown = { turn: 0, text: null };
  async function refresh() {
    const turn = ++asked;
    try {
      const text = await (await call(address(), { signal: AbortSignal.timeout?.(20_000) })).text();
      if (turn < shown.turn) return;
      const changed = text !== shown.text;
      shown = { turn, text };
      onTrouble(null);
      if (changed) show(JSON.parse(text));
    } catch (error) {
      onTrouble(error);
    }
  }
  async function loop() {
    if (!document.hidden || !asked) await refresh();
    setTimeout(loop, REFRESH_MS);
  }
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  loop();
  return refresh;
}

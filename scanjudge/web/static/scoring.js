// Uploading a pile of sheets, one file at a time, and accounting for every page.

import { $, button, count, html, isVideo, note, put, say } from "./dom.js";
import { get, upload } from "./server.js";

const ACCOUNTS = {
  counted: "counted",
  repeat: "seen before",
  playing: "still being played",
  review: "to review",
  overruled: "against your ruling",
  unused: "unused",
  "set-aside": "set aside",
  "other-event": "from another event",
  "no-board": "with no board",
  unreadable: "unreadable",
  unsent: "not sent",
};
const waiting = [];
let busy = false;

function report(pages, changed) {
  const unsent = pages.filter(({ account }) => account === "unsent").map(({ file }) => file);
  const among = (account) => pages.filter((page) => (page.overruled && page.account !== "review" ? "overruled" : page.account) === account);
  const parts = Object.entries(ACCOUNTS).filter(([account]) => among(account).length);
  const sum = `${count(pages.length, pages.some(({ boards }) => boards > 1) ? "board" : "page")}: ${parts.map(([account, words]) => `${among(account).length} ${words}`).join(", ")}.`;
  const several = new Set(pages.filter((page) => page.page > 1).map((page) => page.source));
  const where = ({ source, page, board, boards }) =>
    source + (several.has(source) ? `, page ${page}` : "") + (boards > 1 ? `, board ${board}` : "");
  // A blank back in a PDF is normal. A photo with no board in it is not.
  const odd = pages.filter(
    (page) =>
      page.overruled ||
      ["other-event", "unreadable", "unsent"].includes(page.account) ||
      (page.account === "no-board" && !several.has(page.source)),
  );
  const words = (page) => [page.message, ...(page.warnings ?? [])].join(" ");
  const line = (page) =>
    html(
      "li",
      {},
      html("span", {}, where(page), html("small", {}, words(page))),
    );
  put(
    $("#scored"),
    html("p", {}, sum),
    odd.length > 0 &&
      html(
        "ul",
        { class: "notes" },
        odd.map((page) => note(`${where(page)}: ${words(page)}`)),
      ),
    unsent.length > 0 && button({ onclick: () => score(unsent, changed) }, `Send ${count(unsent.length, "file")} again`),
    html(
      "details",
      { class: "more" },
      html("summary", {}, "Page by page"),
      html("ul", { class: "lines" }, pages.map(line)),
    ),
  );
  say(sum);
}

/** A later page can put an earlier one into review, or settle it. */
async function asTheyStand(pages) {
  const now = new Map((await get("/api/pages")).pages.map((page) => [page.scan, page]));
  return pages.map((page) => {
    const { source, scored_before } = page;
    const last = now.get(page.scan) ?? page;
    return { ...last, source, account: scored_before && last.account === "counted" ? "repeat" : last.account };
  });
}

export async function score(files, changed) {
  waiting.push(...files);
  if (busy) return;
  busy = true;
  const pages = [];
  put($("#scored"));
  $("#scoring").hidden = false;
  for (let done = 0; waiting.length; done++) {
    const file = waiting.shift();
    const show = (words, part) => {
      const total = done + 1 + waiting.length;
      put($("#scoring span"), total > 1 && `File ${done + 1} of ${total}: `, words);
      if (part === null) $("#scoring progress").removeAttribute("value");
      else $("#scoring progress").value = (done + part) / total;
    };
    try {
      show(`sending ${file.name}`, 0);
      const answer = await upload(
        "/api/sheets",
        file,
        {},
        {
          onSent: (part) => show(`sending ${file.name}`, part * 0.2),
          onLine: (line) =>
            line.total &&
            (isVideo(file)
              ? show(`watching ${file.name}: ${count(line.done, "sheet")} so far`, null)
              : show(`${line.done} of ${count(line.total, "page")} read`, 0.2 + (0.8 * line.done) / line.total)),
        },
      );
      pages.push(...answer.pages);
    } catch (error) {
      pages.push({ source: file.name, page: 1, account: "unsent", message: error.message, file });
    }
  }
  busy = false;
  $("#scoring").hidden = true;
  try {
    report(await asTheyStand(pages), changed);
  } catch (error) {
    report(pages, changed);
    $("#scored").prepend(html("ul", { class: "notes" }, note(`These totals may be out of date. ${error.message}`)));
  }
  await changed();
}

addEventListener("beforeunload", (event) => busy && event.preventDefault());

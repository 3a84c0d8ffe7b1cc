// What the table's page keeps in the browser, so that it outlasts a reload. None of it reaches the server by itself.

import { $ } from "./dom.js";

const VERSION = 2; // raise it when the page can no longer show what an earlier one kept
const SHELVES = ["files", "photos", "receipts"];

const settled = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error));
  });

const opened = (async () => {
  const request = indexedDB.open("table", VERSION);
  request.onupgradeneeded = ({ target: { result: database } }) => {
    for (const shelf of [...database.objectStoreNames]) database.deleteObjectStore(shelf);
    for (const shelf of SHELVES) database.createObjectStore(shelf, { keyPath: "id" });
  };
  const database = await settled(request);
  database.onversionchange = () => database.close();
  return database;
})();

/** What this tab alone remembers. It has no methods where the browser allows no storage. */
export const tab = (() => {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
})();

async function write(shelf, change) {
  try {
    const transaction = (await opened).transaction(shelf, "readwrite");
    await change(transaction.objectStore(shelf));
    transaction.commit();
    await settled(transaction, "complete");
  } catch {
    $("#unkept").hidden = false;
  }
}

export const keep = (shelf, ...records) => write(shelf, (store) => records.forEach((record) => store.put(record)));

/**
 * Replace record `id` with `revise(storedRecord)` in one transaction, so that no other tab can write in between.
 * `revise` is called exactly once, with undefined if there is no such record or no storage.
 */
export async function updateRecord(shelf, id, revise) {
  let record;
  await write(shelf, async (store) => store.put((record = revise(await settled(store.get(id))))));
  if (!record) revise(undefined);
}

export const forget = (shelf, ...records) => write(shelf, (store) => records.forEach(({ id }) => store.delete(id)));

export function forgetAll() {
  $("#unkept").hidden = true;
  return Promise.all(SHELVES.map((shelf) => write(shelf, (store) => store.clear())));
}

export const kept = (shelf, range) =>
  opened.then((database) => settled(database.transaction(shelf).objectStore(shelf).getAll(range))).catch(() => []);

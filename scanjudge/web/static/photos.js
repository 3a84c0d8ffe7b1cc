// The table's list: a "photo" for each board of each page of each file, with all that has been said about it.

import { bytesOf } from "./dom.js";
import { forget, keep, kept, updateRecord } from "./kept.js";
import { patiently, TOO_LARGE, upload } from "./server.js";
import { distance } from "./shapes.js";
import { smaller } from "./smaller.js";

const MOST_FILES = 100;
const RESEND_MS = 60_000;
const NEAR = 0.1; // of the picture: how far apart two readings may put the middle of one board
const NOT_AGAIN = "This board was not found again in its picture: take another photo.";
const listeners = [];
let lastFile = 0;

/** `photo` is the one in view. */
export const desk = { photos: [], photo: null };

export const onChange = (listener) => listeners.push(listener);
export const changed = (photo) => listeners.forEach((listener) => listener(photo));

export const ofFile = ({ file }) => desk.photos.filter((each) => each.file === file);
export const ofPage = (photo) => ofFile(photo).filter(({ page }) => page === photo.page);

const inOrder = (a, b) => a.file.id - b.file.id || a.page - b.page || a.number - b.number;

/**
 * `ruled` is what had been told when the server last ruled. `passing` holds what a reload ends.
 * `id` is its key in the store, and never changes. `revision` counts the writes to that record, by any tab.
 */
function newPhoto(file, page, more) {
  const told = { answers: {}, claims: [[], []], effort: 0 };
  const photo = { file, page, number: 1, ...told, ruled: told, claiming: false, claimant: 0, passing: { turn: 0 }, ...more };
  return { ...photo, id: `${file.id} ${photo.page} ${photo.number}${photo.every ? " every" : ""}`, revision: 0 };
}

const answered = (file, answer, more) => newPhoto(file, answer.result.page, { ...answer, number: answer.result.board, ...more });

const record = ({ passing, ...photo }) => ({ ...photo, file: photo.file.id });

const fromRecord = (stored, file) => ({ revision: 1, ...stored, file, passing: { turn: 0 } });

/** The keys of all boards of a file, or of one of its pages. */
const getKeyRange = (...prefix) => IDBKeyRange.bound(`${prefix.join(" ")} `, `${prefix.join(" ")} \uffff`);

/** Take over the `stored` record if another tab has written it since, but for this tab's mode. Returns whether it did. */
function adoptRecord(photo, stored) {
  if (!stored) return false;
  const { file, claiming, claimant, revision = 1, ...shared } = stored;
  if (revision <= photo.revision) return false;
  Object.assign(photo, shared, { revision });
  photo.passing.exchange = photo.passing.step = null;
  return true;
}

/** Show what other tabs have stored about the boards of `photo`'s page. `read` does that for an unread page. */
export async function refreshPage(photo) {
  if (!photo.result) return;
  const records = await kept("photos", getKeyRange(photo.file.id, photo.page));
  if (!desk.photos.includes(photo)) return;
  let isChanged = false;
  for (const stored of records) {
    const listed = desk.photos.find(({ id }) => id === stored.id);
    if (!listed) desk.photos.push(fromRecord(stored, photo.file));
    if (!listed || adoptRecord(listed, stored)) isChanged = true;
  }
  desk.photos.sort(inOrder);
  if (isChanged) changed(photo);
}

/** Store `photo` with the fields that `edit(photo)` returns. `edit` sees the latest record, whichever tab wrote it. */
export async function save(photo, edit) {
  if (!desk.photos.includes(photo)) return void Object.assign(photo, edit?.(photo));
  let isAdopted = false;
  await updateRecord("photos", photo.id, (stored) => {
    if (!stored && photo.revision && desk.photos.includes(photo)) keep("files", photo.file); // removed in another tab
    isAdopted = adoptRecord(photo, stored);
    return record(Object.assign(photo, edit?.(photo), { revision: photo.revision + 1 }));
  });
  if (isAdopted) changed(photo);
}

function list(photos) {
  const unlisted = photos.filter(({ id }) => !desk.photos.some((each) => each.id === id));
  desk.photos = [...desk.photos, ...unlisted].sort(inOrder);
  for (const photo of unlisted) save(photo);
}

export async function restore() {
  const [files, photos] = await Promise.all([kept("files"), kept("photos")]);
  const byId = new Map(files.map((file) => [file.id, file]));
  const revived = (stored) => fromRecord(stored, byId.get(stored.file));
  desk.photos = photos.map(revived).filter(({ file }) => file).sort(inOrder);
}

/** Take out every board of these files, with those that only another tab has listed. */
export function remove(...files) {
  forget("photos", ...files.map(({ id }) => ({ id: getKeyRange(id) })));
  forget("files", ...files);
  desk.photos = desk.photos.filter(({ file }) => !files.includes(file));
}

function newFiles(blobs, more) {
  const earlier = [...new Set(desk.photos.map(({ file }) => file))];
  remove(...earlier.slice(0, Math.max(0, earlier.length + blobs.length - MOST_FILES)));
  const files = blobs.map((blob) => ({ id: (lastFile = Math.max(lastFile + 1, Date.now() * 1000)), name: blob.name, blob, ...more }));
  files.forEach((file) => keep("files", file));
  return files;
}

/** Gives the first. */
export function addFiles(blobs) {
  const photos = newFiles(blobs).map((file) => newPhoto(file, 1));
  list(photos);
  return photos[0];
}

/** What the live camera has read. Each sheet's first board comes with its frame. Gives the one to show. */
export function addTaken(answers) {
  const name = `camera ${new Date().toTimeString().slice(0, 8).replaceAll(":", ".")}.jpg`;
  let file = null;
  const photos = answers.map(({ frame, ...answer }) => {
    if (frame) [file] = newFiles([new File([bytesOf(frame)], name)], { sized: true });
    return answered(file, answer, { page: 1, pages: 1 });
  });
  list(photos);
  return photos[(answers[0].aimed_at ?? 1) - 1];
}

/** The server's answer for each board of a page. The file keeps whichever size it was first read at. */
async function judged({ file, page, every }, { onWait, ...options }) {
  const send = async (blob, reduced = false) => {
    const query = { page, together: 1, all_boards: Number(Boolean(every)), reduced: Number(reduced) };
    const { following = [], ...first } = await patiently(() => upload("/api/judge", blob, query, options), onWait);
    if (first.wants_whole) return null;
    if (small && ofFile({ file }).length) keep("files", Object.assign(file, { blob, sized: true }));
    return [first, ...following];
  };
  const small = !file.sized && (await smaller(file.blob));
  if (!small) return send(file.blob);
  return (await send(small, true)) ?? send(file.blob).catch((error) => (error.status === TOO_LARGE ? send(small) : Promise.reject(error)));
}

/** Read a page that has not been, and list its boards and the file's other pages. Gives the board to show. */
export function read(one, options = {}) {
  async function work() {
    const answers = await judged(one, options);
    const [{ pages, aimed_at = 1 }] = answers;
    const boards = [one, ...answers.slice(1).map((answer) => answered(one.file, answer, { pages }))];
    await save(one, ({ result }) => !result && { ...answers[0], pages });
    if (!desk.photos.includes(one)) return one;
    const listed = new Set([...ofFile(one), ...boards].map(({ page }) => page));
    const others = Array.from({ length: pages }, (_, k) => k + 1).filter((page) => !listed.has(page));
    list([...boards.slice(1), ...others.map((page) => newPhoto(one.file, page, { pages }))]);
    return boards[aimed_at - 1];
  }
  return (one.passing.reading ??= work().finally(() => (one.passing.reading = null)));
}

/** The boards of its page when that is read again, and which of them is this one. */
async function again(one, every, options) {
  const answers = (await judged({ ...one, every }, options)).filter(({ result }) => result.page === one.page || one.pages === 1);
  const alike = ({ board, game, middle }) => middle && (!board || (board.caption === one.board.caption && game === one.game));
  const away = ({ middle }) => distance(middle, one.middle);
  const [twin] = answers.filter(alike).sort((a, b) => away(a) - away(b));
  if (!twin || away(twin) > NEAR) throw new Error(NOT_AGAIN);
  return { answers, twin };
}

/** List the other sheets in its picture too. It stays as it is, with its answers and claims. */
export async function judgeAll(one, options = {}) {
  const { answers, twin } = await again(one, true, options);
  const shared = { every: true, page: one.page, pages: one.pages };
  await save(one, () => ({ ...shared, number: twin.result.board, boards: twin.boards, whole: twin.whole }));
  if (desk.photos.includes(one)) list(answers.filter((answer) => answer !== twin).map((answer) => answered(one.file, answer, shared)));
}

/** Get `evidence` that the server will take, with its `ticket`, after it has been restarted. */
export async function renew(one) {
  const { twin } = await again(one, one.every, { patience: RESEND_MS });
  if (!twin.evidence) throw new Error(NOT_AGAIN);
  return { evidence: twin.evidence, ticket: twin.ticket };
}

// Telling the server what people say about a board, and taking its ruling. No answer is shown as taken before it is.

import { complain, say } from "./dom.js";
import { changed, renew, save } from "./photos.js";
import { FORBIDDEN, GONE, patiently, post, sleep } from "./server.js";

const SOLVE_MS = 60_000; // for each unit of effort
const UNLOAD_GRACE_MS = 500; // a browser cancels requests just before it unloads the page

/** Whether something was told that the server has not ruled on, as when the page was left meanwhile. */
export const unruled = (photo) => Object.entries(photo.ruled).some(([name, value]) => photo[name] !== value);

const getRequest = ({ answers, claims, effort }) => ({ answers, claims, effort });

/**
 * Ask for the verdict under the new `answers`, `claims` or solving `effort` that `edit(photo)` returns. Only the latest
 * request counts, from any tab. A failed one is reverted, in the store too, and its error is returned.
 */
export async function tell(photo, edit) {
  const { passing } = photo;
  const turn = ++passing.turn;
  const latest = () => turn === passing.turn;
  complain(null);
  passing.waiting = true;
  await save(photo, edit);
  if (!latest()) return;
  changed(photo);
  const request = getRequest(photo);
  const isCurrent = () => JSON.stringify(getRequest(photo)) === JSON.stringify(request);
  const send = (evidence) => latest() && post("/api/rule", { evidence, ...request }, request.effort * SOLVE_MS || undefined);
  /** The ruling is stored with the evidence that it is about. */
  async function ask({ evidence, ticket }) {
    const ruling = await patiently(() => send(evidence), (words) => complain(words && new Error(words)));
    return { ...ruling, evidence, ticket };
  }
  let failure;
  try {
    const ruling = await ask(photo).catch((error) => (error.status === GONE ? renew(photo).then(ask) : Promise.reject(error)));
    if (!latest()) return;
    await save(photo, () => {
      passing.exchange = passing.step = null;
      return isCurrent() && { ...ruling, ...request, ruled: request };
    });
    say((photo.claiming && ruling.checked[photo.claimant]?.reason) || ruling.result.solution?.finding || ruling.result.verdict);
  } catch (error) {
    if (error.status === 0) await sleep(UNLOAD_GRACE_MS); // if the page is unloading, the next one sends it again
    if (!latest()) return;
    await save(photo, () => {
      const ruled = error.status === FORBIDDEN ? { ...photo.ruled, effort: 0 } : photo.ruled; // the organiser has turned solving off
      return isCurrent() && { ...ruled, ruled };
    });
    complain((failure = error));
  }
  if (latest()) passing.waiting = false;
  changed(photo);
  return failure;
}

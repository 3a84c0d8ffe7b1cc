// Pictures that another app has shared with the installed page. share-target.js leaves them in a cache.

/** The files that were shared since the last call, which are then kept no longer. */
export async function takeShared() {
  // A browser may have no caches, or bar them, and then nothing can have been shared.
  if (!(await globalThis.caches?.has("shared").catch(() => false))) return [];
  const answers = await (await caches.open("shared")).matchAll();
  const files = await Promise.all(answers.map(async (answer) => (await answer.formData()).get("file")));
  await caches.delete("shared");
  return files;
}

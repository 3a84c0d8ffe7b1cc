// The service worker. It takes the pictures that another app shares, and leaves them for shared.js.
// Its scope is /static/, where no page is, so no other request passes through it and nothing is served from a cache.

async function keep(request) {
  const [form, cache] = await Promise.all([request.formData(), caches.open("shared")]);
  for (const file of form.getAll("files").filter((each) => each instanceof File)) {
    const one = new FormData();
    one.set("file", file);
    await cache.put(`/static/share/${crypto.randomUUID()}`, new Response(one));
  }
  return Response.redirect("/", 303);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => event.request.method === "POST" && event.respondWith(keep(event.request)));

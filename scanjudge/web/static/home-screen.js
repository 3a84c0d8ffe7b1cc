// Over HTTPS the page can be put on a home screen, and other apps can then share pictures with it.

// A browser that bars service workers loses only the sharing.
navigator.serviceWorker?.register("/static/share-target.js").catch(() => {});

// The service worker, which keeps the site's files. The build puts `VERSION` and `FILES` before this.

const prefix = `kiln ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(prefix + VERSION)
      .then((cache) => cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })))),
  );
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== prefix + VERSION;
  event.waitUntil(
    caches
      .keys()
      .then((names) => Promise.all([...names.filter(isOld).map((name) => caches.delete(name)), self.clients.claim()])),
  );
});

self.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: prefix + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

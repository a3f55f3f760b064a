// Shows pushed notices, and a page of ours instead of the browser's when there is no connection.
// The server puts KEPT, the offline page and what it needs, above this. Games are never cached.

const STORE = KEPT.join(" ");

self.addEventListener("install", (event) => {
  const requests = KEPT.map((url) => new Request(url, { credentials: "omit" }));
  event.waitUntil(
    caches
      .open(STORE)
      .then((cache) => cache.addAll(requests))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const old = caches.keys().then((names) => names.filter((name) => name !== STORE));
  event.waitUntil(old.then((names) => Promise.all(names.map((name) => caches.delete(name)))));
  // Lets a page's request start while this worker is still waking.
  event.waitUntil(self.registration.navigationPreload?.enable());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const kept = (url) => caches.match(url, { ignoreVary: true });
  if (request.mode === "navigate" && request.method === "GET") {
    const fresh = Promise.resolve(event.preloadResponse).then((response) => response ?? fetch(request));
    event.respondWith(fresh.catch(() => kept(KEPT[0])));
  } else if (KEPT.includes(new URL(request.url).pathname)) {
    event.respondWith(kept(request.url).then((response) => response ?? fetch(request)));
  }
});

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const icon = KEPT.at(-1);
  event.waitUntil(
    self.registration.showNotification(title, { body, tag, icon, renotify: Boolean(tag), data: url }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(event.notification.data || MY_GAMES, location.origin).href;
  const open = (windows) => windows.find((each) => each.url === url)?.focus() ?? self.clients.openWindow(url);
  event.waitUntil(self.clients.matchAll({ type: "window" }).then(open));
});

// Takes the service worker's place in a preview. A worker outlives its server, and would go on
// answering for whatever site is next served on that port. This one removes itself and any other.

async function withdraw() {
  const family = `stud8 ${self.registration.scope} `;
  const ours = (await caches.keys()).filter((name) => name.startsWith(family));
  await Promise.all(ours.map((name) => caches.delete(name)));
  await self.registration.unregister();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(withdraw()));

// The service worker. The build puts `self.edition` above this: its digest, its files and its pages.
// An edition is stored whole or not at all, and only then takes the place of the last.

const { digest, files, pages } = self.edition;
const family = `stud8 ${self.registration.scope} `;
const cacheName = family + digest;

async function store(cache, file) {
  const address = encodeURI(file).replace(/[#?]/g, encodeURIComponent);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} couldn't be fetched`);
  const body = await response.blob();
  // While a host is being updated, it can serve some pages from each release.
  if (pages.includes(file) && !(await body.text()).includes(digest)) {
    throw new Error(`${file} is from another release`);
  }
  // A new Response forgets any redirect, which a page could not be served with.
  await cache.put(address, new Response(body, { headers: { "Content-Type": body.type } }));
}

async function install() {
  const cache = await caches.open(cacheName);
  const results = await Promise.allSettled(files.map((file) => store(cache, file)));
  const failed = results.find(({ status }) => status === "rejected");
  if (failed) {
    await caches.delete(cacheName);
    throw failed.reason;
  }
  await self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Safari won't play a video unless it gets just the bytes that it asked for. */
async function partOf(response, range) {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? [];
  if (!from && !to) return response;
  const body = await response.blob();
  const start = from ? Number(from) : Math.max(body.size - Number(to), 0);
  const part = body.slice(start, from && to ? Number(to) + 1 : body.size, body.type);
  const bytes = part.size ? `${start}-${start + part.size - 1}` : "*";
  const headers = { "Content-Range": `bytes ${bytes}/${body.size}`, "Content-Length": part.size };
  return new Response(part, { status: part.size ? 206 : 416, headers });
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  for (const ending of ["", "index.html", ".html"]) {
    const found = await caches.match(origin + pathname + ending, { cacheName });
    if (found) return partOf(found, request.headers.get("Range"));
  }
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(self.registration.scope)) {
    event.respondWith(answer(request));
  }
});

// Keeps one whole version of the site for playing offline. A new one waits until a page lets it in.
//
// Only the page and the manifest keep their addresses. Every other file's address names its content, so no
// cache can mix two versions, and a tab in the middle of a hand goes on with its own.

/** `briscola site` fills this in. The hashes go by path. @type {{ version: string, files: Record<string, string>, levels: Record<string, string> }} */
const SITE = JSON.parse("{}");
const [PAGE, MANIFEST] = ["index.html", "manifest.webmanifest"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites may share the origin, as on GitHub Pages.
const PREFIX = `briscola ${scope} `;
const CACHE = PREFIX + SITE.version;

/** It fails if the host has only a part of this version yet, and the browser then tries again later. */
async function install() {
  const cache = await caches.open(CACHE);
  /** @param {[string, string]} file */
  const keep = async ([path, integrity]) => cache.put(path, (await caches.match(path)) ?? (await fetch(path, { integrity, cache: "no-cache" })));
  await Promise.all(Object.entries(SITE.files).map(keep));
  // One at a time, which leaves room for a level that the game needs now.
  for (const level of Object.entries(SITE.levels)) await keep(level);
  // These have no hash, since hosts add to a page. A copy is kept, since a page may not come by a redirect.
  for (const path of [MANIFEST, PAGE]) {
    const response = await fetch(path, { cache: "reload" });
    const text = await response.text();
    if (!text.includes(SITE.version)) throw new Error(`${path} is not of version ${SITE.version}`);
    await cache.put(path, new Response(text, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
  }
}

/** Once no tab is open that might be of an older version, and no newer one is on its way. */
async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const isInUse = (await worker.clients.matchAll()).length > 0 || worker.registration.installing || worker.registration.waiting;
  if (!isInUse) await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "") || PAGE;
  if (request.mode === "navigate") event.waitUntil(dropOtherVersions());
  const kept = path === PAGE || path === MANIFEST ? caches.match(path, { cacheName: CACHE }) : caches.match(request);
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});

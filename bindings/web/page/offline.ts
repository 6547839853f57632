/** The service worker. It keeps every file of the page, so that the page works offline after one visit. */

/** `vite.config.ts` writes these above this code. `RELEASE` changes whenever any file does. */
declare const FILES: string[], RELEASE: string;

/** The types of a service worker cannot be loaded beside those of a page. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** One host may serve several copies of the page. */
const PREFIX = `tilesh ${location.href} `;

async function fill(): Promise<void> {
  const cache = await caches.open(PREFIX + RELEASE);
  // Every other file has its contents' hash in its name, so the copy that the page has just fetched will do.
  await cache.addAll([new Request("./", { cache: "reload" }), ...FILES]);
}

/** A release becomes active only when no tab uses the one before. */
async function dropOlder(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(PREFIX + RELEASE);
  if (request.mode !== "navigate") return (await cache.match(request, { ignoreVary: true })) ?? fetch(request);
  return fetch(request).catch(async () => (await cache.match("./", { ignoreVary: true })) ?? Response.error());
}

function on(type: string, handle: (event: WorkerEvent) => void): void {
  addEventListener(type, handle as EventListener);
}

on("install", (event) => {
  event.waitUntil(fill());
});
on("activate", (event) => {
  event.waitUntil(dropOlder());
});
on("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

export {};

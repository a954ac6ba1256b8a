// The atlas's service worker. It keeps a copy of every file on the device, and answers from that.

import type { KeptFile } from "../src/render/install/kept-file.js";

interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends WorkerEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript's own types for a service worker cannot share a program with those for a page. */
declare const self: {
  location: URL;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: WorkerEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
};

/**
 * The atlas writes this list above the script. A change to any file therefore changes the script,
 * and browsers then update it.
 */
declare const FILES: KeptFile[];

const FOLDER = self.registration.scope;
/** Caches belong to a whole origin, which may have other atlases. */
const CACHE = `ritual-odds ${FOLDER}`;

/**
 * Each version of a file has its own address, so that two can be kept at once, and no stale copy
 * comes from an HTTP cache.
 */
function addressOf({ name, version }: KeptFile): string {
  return `${FOLDER}${name}?${version}`;
}

async function download(file: KeptFile): Promise<Response> {
  const response = await fetch(addressOf(file), { cache: "reload", integrity: file.integrity });
  const body = await response.blob();
  if (!response.ok || (file.stamped && !(await body.text()).includes(file.version)))
    throw new Error(`The host does not have this version of ${file.name}`);
  // A new response, as a browser refuses to open a kept one that came by a redirect.
  return new Response(body);
}

/** Fails unless every file ends up kept. What did arrive is not downloaded again. */
async function cacheAll(): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (file) => {
      const address = addressOf(file);
      if (!(await cache.match(address))) await cache.put(address, await download(file));
    }),
  );
}

async function dropOtherVersions(): Promise<void> {
  const cache = await caches.open(CACHE);
  const wanted = FILES.map(addressOf);
  for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
}

/** Whether the host has put something else where the atlas was. A host that is merely gone has not. */
async function isReplaced(page: string): Promise<boolean> {
  const head = (address: string): Promise<Response> =>
    fetch(address, { method: "HEAD", cache: "no-store" });
  const script = await head(self.location.href);
  // Some hosts answer with their front page for any file that they lack.
  const isPage = script.ok && script.headers.get("content-type")?.startsWith("text/html");
  if (script.status !== 404 && !isPage) return false;
  return (await head(page)).status === 200;
}

/**
 * If another site has replaced the atlas, unregisters this worker. Otherwise downloads any file
 * that the cache has lost.
 */
async function checkInstallation(page: string): Promise<void> {
  if (await isReplaced(page))
    await Promise.all([self.registration.unregister(), caches.delete(CACHE)]);
  else await cacheAll();
}

/** Hosts also serve calculator.html as "calculator", and index.html as the folder. */
function fileAt(address: string): KeptFile | undefined {
  const [path] = address.split(/[?#]/);
  const spellings = [path, `${path}.html`, `${path}index.html`];
  return FILES.find(({ name }) => spellings.includes(FOLDER + name));
}

// A failed install leaves the version before in charge. One that succeeds can take over at once:
// an open page is one file, and needs nothing more of its own version.
self.addEventListener("install", (event) =>
  event.waitUntil(cacheAll().then(() => self.skipWaiting())),
);

self.addEventListener("activate", (event) =>
  event.waitUntil(dropOtherVersions().then(() => self.clients.claim())),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = fileAt(request.url);
  if (!file || request.method !== "GET") return;
  event.respondWith(
    caches.match(addressOf(file), { cacheName: CACHE }).then((kept) => kept ?? fetch(request)),
  );
  // With no network this fails, and is tried again at the next page.
  if (request.mode === "navigate") event.waitUntil(checkInstallation(request.url).catch(() => {}));
});

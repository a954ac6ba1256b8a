// Makes the atlas's folder a progressive web app, which a phone can put on its home screen and open
// offline. It adds a manifest, icons, and a service worker (workers/service.ts) with the list of
// files to cache.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { ICONS } from "../../generated/icons.js";
import { INSTALL_SCRIPT } from "../../generated/install-script.js";
import { SERVICE_WORKER } from "../../generated/service-worker.js";
import { begunWith, endedWith, withHostedHead } from "../formats/html/page.js";
import type { KeptFile } from "./kept-file.js";

/** A folder's files by name. Each one that is text must be a page from `htmlPage`. */
export type Site = Map<string, string | Uint8Array>;

export const FRONT_PAGE = "index.html";
export const CALCULATOR = "calculator.html";
const MANIFEST = "manifest.webmanifest";
/** Installed copies look for updates under this name, so it can never change. */
const WORKER = "service-worker.js";

/**
 * The web app manifest. Every address is relative and there is no `id`, so each folder on a host is
 * an app of its own.
 */
const APP = {
  name: "Ritual odds",
  short_name: "Ritual odds",
  description: "The odds of a group ritual, with no need of a network",
  lang: "en",
  start_url: CALCULATOR,
  scope: "./",
  display: "standalone",
  background_color: "#ffffff",
  theme_color: "#1a5c9e",
  icons: [
    { src: "icon-192.png", sizes: "192x192", type: "image/png" },
    { src: "icon-512.png", sizes: "512x512", type: "image/png" },
    { src: "icon-maskable.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
  ],
};

const HEAD = (
  <>
    <link rel="manifest" href={MANIFEST} />
    <link rel="apple-touch-icon" href="apple-touch-icon.png" />
    <script data-worker={WORKER} dangerouslySetInnerHTML={{ __html: INSTALL_SCRIPT }} />
  </>
);

/** An installed app has no address bar, so the calculator needs a link to the atlas. */
const FOOT = (
  <p class="small foot">
    <a href={FRONT_PAGE}>The atlas</a> has studies and a sheet to print.{" "}
    <span id="kept" hidden>
      All of it is kept on this device, for use offline.
    </span>
  </p>
);

const PRINT_SCRIPT = "document.currentScript.previousElementSibling.onclick = () => print()";
const BAR_STYLE = `.app-bar { display: flex; justify-content: space-between; align-items: center; font: 1rem system-ui }
.app-bar :is(a, button) { padding: 0.6rem 0.9rem; font: inherit }
@media print { .app-bar { display: none } }`;

/**
 * An installed app has no Back button or Print menu either. A page with no link to the atlas, such
 * as a book, gets this bar.
 */
const BAR = (
  <nav class="app-bar">
    <style dangerouslySetInnerHTML={{ __html: BAR_STYLE }} />
    <a href={FRONT_PAGE}>The atlas</a>
    <button type="button">Print</button>
    <script dangerouslySetInnerHTML={{ __html: PRINT_SCRIPT }} />
  </nav>
);

/** Makes sure that a page has a link to the atlas's front page. */
function withWayBack(name: string, page: string): string {
  if (name === CALCULATOR) return endedWith(page, FOOT);
  return name === FRONT_PAGE || page.includes(`href="${FRONT_PAGE}"`) ? page : begunWith(page, BAR);
}

function versionOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes)).slice(0, 16);
}

/** The manifest and the icons. */
function appFiles(): [name: string, bytes: Uint8Array][] {
  return [
    [MANIFEST, utf8ToBytes(JSON.stringify(APP, null, 2))],
    ...Object.entries(ICONS).map(([name, base64]): [string, Uint8Array] => [
      name,
      Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
    ]),
  ];
}

/** The site's files, with those that make it an app. */
export function installable(site: Site): Site {
  const files: Site = new Map();
  const kept: KeptFile[] = [];
  for (const [name, content] of site) {
    if (typeof content === "string") {
      const whole = withWayBack(name, content);
      // Every page's policy must allow the worker, as Chromium may check an update against the
      // policy of any page that was open.
      const page = withHostedHead(whole, [FRONT_PAGE, CALCULATOR].includes(name) && HEAD);
      const version = versionOf(utf8ToBytes(page));
      files.set(name, endedWith(page, <div hidden data-version={version} />));
      kept.push({ name, version, stamped: true });
    } else {
      const integrity = `sha256-${btoa(String.fromCharCode(...sha256(content)))}`;
      files.set(name, content);
      kept.push({ name, version: versionOf(content), integrity });
    }
  }
  // These get no integrity hash, as some hosts recompress pictures.
  for (const [name, bytes] of appFiles()) {
    files.set(name, bytes);
    kept.push({ name, version: versionOf(bytes) });
  }
  return files.set(WORKER, `const FILES = ${JSON.stringify(kept)};\n${SERVICE_WORKER}\n`);
}

// Runs in the head of the atlas's front page and calculator, and starts the service worker.

const { worker = "" } = (document.currentScript as HTMLScriptElement).dataset;

async function keepUpToDate(): Promise<void> {
  if (document.hidden) return;
  try {
    // A worker is ready only once it has kept every file.
    void navigator.serviceWorker.ready.then(() =>
      document.getElementById("kept")?.removeAttribute("hidden"),
    );
    await (await navigator.serviceWorker.register(worker)).update();
  } catch {
    // There is no network, or the browser keeps nothing for this page. The page works regardless.
  }
}

/**
 * In an app, a PDF would fill the screen with no way back or to print. As a download it opens in
 * the phone's own viewer.
 */
async function downloadPdf(click: MouseEvent): Promise<void> {
  const link = (click.target as Element).closest<HTMLAnchorElement>("a[href$='.pdf']");
  if (!link || !matchMedia("(display-mode: standalone)").matches) return;
  click.preventDefault();
  // A download does not ask the service worker, and so would need a network.
  const kept = await caches.match(link.href, { ignoreSearch: true });
  const href = kept ? URL.createObjectURL(await kept.blob()) : link.href;
  Object.assign(document.createElement("a"), { href, download: link.getAttribute("href") }).click();
}

if (location.protocol === "file:") {
  // A browser may not read a manifest from disk, and would report an error.
  document.querySelector("link[rel=manifest]")?.remove();
} else {
  addEventListener("click", downloadPdf);
  addEventListener("load", keepUpToDate);
  // A phone wakes an app far more often than it loads one.
  document.addEventListener("visibilitychange", keepUpToDate);
}

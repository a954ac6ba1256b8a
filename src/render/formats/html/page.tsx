// The shell of every HTML page that we write: a report, a sheet, the calculator or the atlas's
// front page.

import type { ComponentChildren, JSX } from "preact";
import { render } from "preact-render-to-string";

interface PageParts {
  title: string;
  style: string;
  /** Our own bundled code, never a user's text. */
  script?: string;
  body: ComponentChildren;
}

/**
 * The Content Security Policy: a page may load nothing from anywhere. Its workers and downloads are
 * made from its own text.
 */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; img-src data:";
/** As strict, but for a manifest, icons and a service worker from the page's own host. */
const HOSTED_POLICY = `${POLICY.replace(/(worker|img)-src/g, "$& 'self'")}; manifest-src 'self'`;
const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M8 .5 15.5 6 12.6 15H3.4L.5 6z' fill='%231f5fa8'/%3E%3C/svg%3E";

/** One self-contained HTML file. */
export function htmlPage({ title, style, script, body }: PageParts): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{title}</title>
        <link rel="icon" href={ICON} />
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        {body}
        {script && <script dangerouslySetInnerHTML={{ __html: script }} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}

/**
 * Lets a page from `htmlPage` load a manifest, icons and a service worker from its own host, and
 * adds `head` to its head.
 */
export function withHostedHead(page: string, head: JSX.Element | false): string {
  return page
    .replace(POLICY, HOSTED_POLICY)
    .replace("</head>", (end) => (head ? render(head) : "") + end);
}

/** A page from `htmlPage`, with one more element at the very start. */
export function begunWith(page: string, first: JSX.Element): string {
  return page.replace("<body>", (start) => start + render(first));
}

/** A page from `htmlPage`, with one more element at the very end. */
export function endedWith(page: string, last: JSX.Element): string {
  const end = page.lastIndexOf("</body>");
  return page.slice(0, end) + render(last) + page.slice(end);
}

import { CALCULATOR_SCRIPT } from "../../generated/calculator-script.js";
import { CALCULATOR_STYLE } from "../../generated/calculator-style.js";
import { htmlPage } from "../formats/html/page.js";

/**
 * The calculator, built from src/calculator, as one HTML file. `start` is the fragment of a link,
 * for it to open on.
 */
export function calculatorPage(start?: string): string {
  const body = (
    <div id="app" data-start={start}>
      {/* Not <noscript>: a previewer may leave that out and still run no script. */}
      <p class="card">
        The calculator has not started: it needs a browser that runs JavaScript. A preview, such as
        that of Files or Mail on an iPhone, runs none. Put this file on any web host, and open its
        address.
      </p>
    </div>
  );
  return htmlPage({
    title: "Ritual odds",
    style: CALCULATOR_STYLE,
    script: CALCULATOR_SCRIPT,
    body,
  });
}

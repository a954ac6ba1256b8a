import { CALCULATOR_SCRIPT } from "../generated/calculator-script.js";
import { CALCULATOR_STYLE } from "../generated/calculator-style.js";
import { htmlPage } from "./page.js";

/** The live calculator, as one file. src/calculator is its source. */
export function calculatorPage(): string {
  const body = (
    <div id="app">
      <noscript>The calculator rolls its dice in this page, so it needs JavaScript.</noscript>
    </div>
  );
  return htmlPage({
    title: "Ritual odds",
    style: CALCULATOR_STYLE,
    script: CALCULATOR_SCRIPT,
    body,
  });
}

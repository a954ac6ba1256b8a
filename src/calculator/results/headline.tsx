import type { ComponentChildren, JSX } from "preact";
import type { Fault } from "../../../workers/calculator/messages.js";
import { conditionName } from "../../analysis/figures/figure.js";
import { meanLabel } from "../../analysis/figures/figure-text.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { OutcomeBar } from "../../render/formats/html/outcome-bar.js";
import { labelWithCondition } from "../../render/sentences/condition.js";
import type { Result } from "../../result.js";
import type { Illegal } from "../../systems/definition.js";
import { capitalised } from "../../words.js";
import { faultText } from "../editor/fault.js";
import type { Navigation } from "../state/use-navigation.js";
import type { RulesState } from "../work/use-rules.js";
import { freshnessOf, type WorkState } from "../work/use-work.js";
import { type Baseline, firstCellIfLegal, valueAndMargin } from "./figures.js";

/** What stands in the way of the odds. A tap goes to the first of `targets` that is on the page, and unfolds it. */
function Obstacle({
  heading,
  reason,
  targets,
}: {
  heading: string;
  reason: string;
  targets: string[];
}): JSX.Element {
  const go = (): void => {
    const target = targets.map((id) => document.getElementById(id)).find(Boolean);
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details"))
      fold.open = true;
    target?.focus();
  };
  return (
    <>
      <p class="forbidden">{heading}</p>
      <button type="button" class="plain" onClick={go}>
        <span class="reason">{reason}</span>
      </button>
    </>
  );
}

/** The headline, the bar and Undo, which stay in view while the form scrolls. */
export function Headline({
  answer,
  baseline,
  illegal,
  fault,
  rules: { stop, goOn },
  undo,
  redo,
  children,
}: {
  answer: WorkState<Result>;
  baseline?: Baseline;
  illegal?: Illegal;
  fault?: Fault;
  rules: RulesState;
  /** What is said of slow rules. */
  children: ComponentChildren;
} & Pick<Navigation, "undo" | "redo">): JSX.Element {
  const { value: result, error, finished, busy, stale } = answer;
  const cell = firstCellIfLegal(result);
  let content = <p class="roll">{error ? `${capitalised(error)}.` : "Rolling…"}</p>;
  if (fault) {
    content = (
      <Obstacle
        heading="The rules need mending"
        reason={faultText(fault)}
        targets={[`rule-${fault.rule}`, "rules", "rules-card"]}
      />
    );
  } else if (illegal) {
    content = (
      <Obstacle
        heading="The rules forbid this"
        reason={`${capitalised(illegal.reason)}.`}
        targets={[`set-${illegal.parameter}`, "party"]}
      />
    );
  } else if (goOn && stale) {
    content = <p class="roll">Stopped before there were any odds.</p>;
  } else if (cell?.exploit && !(stop && stale)) {
    content = (
      <Obstacle
        heading="The rules have an exploit"
        reason={`${capitalised(cell.exploit)}.`}
        targets={["rules", "rules-card"]}
      />
    );
  } else if (result && cell?.unmet && !(stop && stale)) {
    content = (
      <p class="roll">
        No odds when {conditionName(result)}: {whyNoFigures(cell)}.
      </p>
    );
  } else if (result && cell && !(stop && stale)) {
    const { quantities } = result.glossary;
    const [first] = quantities;
    const [value, margin] = valueAndMargin(result, first) ?? [];
    const compared = baseline?.value && !baseline.stale && valueAndMargin(baseline.value, first);
    content = (
      <>
        <div class="figures figure">
          <p class="chance">
            <b>{value}</b> {labelWithCondition(result, meanLabel(first)).toLowerCase()}
            <span class="asides">
              <small>{!finished && !stale ? `${margin} so far` : margin}</small>
              {baseline && compared && (
                <small class={freshnessOf(baseline)}>
                  {baseline.name} {compared[0]}
                </small>
              )}
            </span>
          </p>
          <p class="roll">
            {cell.unfunded ? `Unfunded: ${cell.unfunded}` : capitalised(cell.roll ?? "")}
          </p>
        </div>
        {first.kind === "outcome" && <OutcomeBar cell={cell} quantities={quantities} />}
      </>
    );
  }
  return (
    <div class={`headline card ${freshnessOf(answer)}`} aria-busy={busy}>
      <div class="news" role="status">
        {content}
        {stale && children}
      </div>
      {(stop ?? goOn) && (
        <button type="button" class="stop" onClick={stop ?? goOn}>
          {stop ? "Stop" : "Go on"}
        </button>
      )}
      <div class="history">
        <button type="button" class="plain undo" aria-disabled={!undo} onClick={undo}>
          Undo
        </button>
        <button type="button" class="plain redo" aria-disabled={!redo} onClick={redo}>
          Redo
        </button>
      </div>
    </div>
  );
}

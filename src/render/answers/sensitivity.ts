// What `sensitivity` gives: the parameters in the order of how much one step in each matters.

import type { Sensitivity } from "../../analysis/sensitivity.js";
import type { ChartFrame } from "../charts/panels.js";
import { type Block, blocksOf, type Document, paragraph, rowOf, section } from "../document.js";
import { padded } from "../formats/columns.js";
import type { ReportOptions } from "../options.js";
import { methodOf } from "../sentences/method.js";
import { remarksOn } from "../sentences/remarks.js";
import {
  baselineOf,
  type LeverGroup,
  leverGroups,
  stepEffect,
  stepName,
} from "../sentences/sensitivity.js";
import type { RenderContext } from "./answer.js";
import { assumptionsAndMethod, documentStart } from "./common.js";

/**
 * A table of steps for each group of levers. For a terminal they are padded together, so that the
 * bars of all the tables line up.
 */
function stepTables(result: Sensitivity, groups: LeverGroup[], terminal: boolean): Block[] {
  const widest = result.sensitivity.levers[0]?.swing || 1;
  const steps = groups.map(({ levers }) =>
    levers.flatMap((lever) => lever.steps.map((step) => ({ lever, step }))),
  );
  const texts = steps
    .flat()
    .map(({ lever, step }) => [
      step === lever.steps[0] ? result.glossary.parameters[lever.parameter].label : "",
      stepName(result, lever, step),
      stepEffect(result, step),
    ]);
  const cells = terminal ? padded(texts, "llr") : texts;
  const head = terminal ? ["", "", ""] : ["Parameter", "Step", "Change"];
  return steps.map((group) => {
    const rows = group.map(({ step: { change } }) =>
      rowOf(cells.shift() ?? [], { bar: change?.clear ? change.value / widest : 0 }),
    );
    return { kind: "table", look: "tornado", head, align: "hlr", rows };
  });
}

export function sensitivityDocument(
  result: Sensitivity,
  context: RenderContext,
  options: ReportOptions = {},
): Document {
  const { medium, charts, report } = context;
  // The steps are stored as variants, but the user did not ask for those, so they are not listed.
  const asked = { variants: [] };
  const start = documentStart({ ...result, ...asked }, context, options);
  const groups = leverGroups(result);
  const tables = stepTables(result, groups, medium === "terminal");
  const baseline =
    baselineOf(result) +
    (charts ? ` Blue is ${result.sensitivity.quantity.tone ? "better" : "more"}.` : "");
  // PDF and docx get the table as well as the chart, as a picture's figures cannot be edited.
  const paper = medium === "paper";
  const bodies = groups.map(({ heading, levers }, index): Block[] => {
    if (levers.length === 0) return [];
    if (!charts) return [tables[index]];
    const panels = [{ draw: (area: ChartFrame) => charts.tornado(area, result, levers) }];
    const chart: Block = {
      kind: "chart",
      label: heading,
      groups: [{ panels }],
      notes: [baseline],
      optional: paper,
    };
    return paper ? [chart, tables[index]] : [chart];
  });
  const blocks = blocksOf(
    paragraph(baseline, report && "description"),
    remarksOn(result, result.cells[0]).map((remark) => paragraph(remark, "remark")),
    groups.map(({ heading, rest }, index) =>
      section({ heading, look: report && "card" }, bodies[index], paragraph(rest, "note")),
    ),
    report
      ? [
          report.provenance(result, options.plugins, { verb: "sensitivity", asked }),
          report.numbers(result),
        ]
      : assumptionsAndMethod(result, context, `${methodOf(result)}.`),
  );
  return { ...start, blocks };
}

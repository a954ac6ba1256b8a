import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { TallyView } from "../../../workers/calculator/distributions.js";
import { savedChart } from "../../render/charts/picture/plate.js";
import {
  comparisonChart,
  comparisonKey,
  distributionChart,
} from "../../render/charts/plots/distribution.js";
import { figuresAlign, rowOf, type Table } from "../../render/document.js";
import { ChartKey } from "../../render/formats/html/key.js";
import {
  RELATIONS,
  type Relation,
  relationWords,
  SUMMARY_HEADINGS,
} from "../../render/table/distribution-rows.js";
import { CHANCES, type Link } from "../../scenario/link/index.js";
import { keyOf } from "../../scenario/link/situation.js";
import { grouped } from "../../words.js";
import { Card, Failure } from "../controls/card.js";
import { CopyButtons } from "../controls/copy.js";
import { Download } from "../controls/download.js";
import { Fold } from "../controls/fold.js";
import { Select } from "../controls/select.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { useWork } from "../work/use-work.js";
import { ConditionNote } from "./condition.js";
import { baselineLink, baselineName } from "./pin.js";

function chartOf(
  { quantity, chart }: TallyView,
  relation: Relation,
  room: number,
  label: string,
): SVGElement {
  const frame = { id: "distribution", label, room, fill: true };
  return "rows" in chart
    ? distributionChart(frame, quantity, chart.rows, relation)
    : comparisonChart(frame, quantity, chart.comparison, relation);
}

/** The rows of the summary and of the chances, each with its heading first. */
function tablesOf(
  { quantity, table }: TallyView,
  relation: Relation,
): [summary: string[][], chances: string[][]] {
  const { label } = quantity;
  if ("rows" in table) {
    const rows = table.rows.map((row) => [
      row.label,
      ...RELATIONS.map(([each]) => row[`${each}Text`]),
    ]);
    return [
      [SUMMARY_HEADINGS, table.summary],
      [[label, ...RELATIONS.map(([, heading]) => heading)], ...rows],
    ];
  }
  const { labels, columns } = table.comparison;
  const names = columns.map(({ name }) => name);
  return [
    [
      ["", ...names],
      ...SUMMARY_HEADINGS.map((text, at) => [text, ...columns.map(({ summary }) => summary[at])]),
    ],
    [
      [`${label}, ${relationWords(relation)}`, ...names],
      ...labels.map((text, at) => [text, ...columns.map((each) => each[`${relation}Text`][at])]),
    ],
  ];
}

function Numbers({
  rows: [head, ...rows],
  label,
}: {
  rows: string[][];
  label: string;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must take the focus.
    <section class="numbers figure" tabIndex={0} aria-label={label}>
      <table>
        <tbody>
          <tr>{head.map((text) => (text ? <th scope="col">{text}</th> : <td />))}</tr>
          {rows.map((row) => (
            <tr>
              {row.map((text) => (
                <td>{text}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Distribution({
  shown,
  relation,
  link,
  finished,
}: {
  shown: TallyView;
  relation: Relation;
  link: Link;
  finished: boolean;
}): JSX.Element {
  const { quantity, trials, chart, note } = shown;
  const label = `${quantity.label}: ${relationWords(relation)}`;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    element.replaceChildren(chartOf(shown, relation, element.clientWidth, label));
  }, [shown, relation]);
  const key = "comparison" in chart ? comparisonKey(chart.comparison) : undefined;
  const method = trials ? `Simulated with ${grouped(trials)} trials.` : "Computed exactly.";
  const [summary, chances] = tablesOf(shown, relation);
  const copied = (): Table => {
    const [head, ...rows] = chances;
    return {
      kind: "table",
      head,
      align: figuresAlign(head.length),
      rows: rows.map((row) => rowOf(row)),
    };
  };
  const saved = (): string =>
    savedChart(chartOf(shown, relation, 480, label), {
      label,
      caption: link.system.title,
      heading: label,
      key,
      notes: [shown.situation, method].filter(Boolean),
    });
  return (
    <>
      <div class="drawing figure">
        {key && <ChartKey entries={key} />}
        <div ref={holder} />
      </div>
      {note && <p class="remark">{note}</p>}
      <Numbers rows={summary} label="Summary" />
      <Fold heading="As numbers">
        <Numbers rows={chances} label={label} />
      </Fold>
      <p class="small figure">{method}</p>
      <div class="buttons">
        <CopyButtons ready={finished} table={copied} picture={saved} />
        <Download
          label="Save chart"
          name={`${link.system.name}-${quantity.name}.svg`}
          type="image/svg+xml"
          busy={!finished}
          text={saved}
        />
      </div>
    </>
  );
}

/** The chance of each value of a tally, such as a roll's total. */
export function Distributions({ link, change }: { link: Link; change: ChangeLink }): JSX.Element {
  const other = baselineLink(link);
  // Whatever it is compared with goes to the worker as its pin.
  const asked = { ...link, pin: other?.set, pinRules: other };
  const input = { pinName: baselineName(link) };
  const work = useWork<TallyView[]>(keyOf(link, other && keyOf(other)), (signal, show) =>
    ask("distributions", asked, input, { lane: "answer", signal }, show),
  );
  const { value: all = [], error, finished } = work;
  const { tally, chance = CHANCES[0] } = link.view;
  const [relation] = RELATIONS[CHANCES.indexOf(chance)];
  const setView = (view: Link["view"]): void =>
    change((now) => ({ ...now, view: { ...now.view, ...view } }), "view");
  const shown = all.find(({ quantity }) => quantity.name === tally) ?? all[0];
  return (
    <Card name="distribution" heading="The distribution" work={work}>
      <ConditionNote link={link} />
      <Failure of={work} />
      {shown && (
        <>
          <div class="selects pair">
            {all.length > 1 && (
              <Select
                label="Of"
                value={shown.quantity.name}
                options={all.map(({ quantity }) => [quantity.name, quantity.label])}
                onPick={(name) => setView({ tally: name })}
              />
            )}
            <Select
              label="The chance of"
              value={chance}
              options={RELATIONS.map(([, heading], at) => [CHANCES[at], heading])}
              onPick={(name) => setView({ chance: name })}
            />
          </div>
          <Distribution shown={shown} relation={relation} link={link} finished={finished} />
        </>
      )}
      {!shown && finished && !error && <p class="small">There is no spread to draw here.</p>}
    </Card>
  );
}

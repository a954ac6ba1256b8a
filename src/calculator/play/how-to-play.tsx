import type { ComponentChildren, JSX } from "preact";
import { adviceBlocks } from "../../render/answers/play.js";
import type { Block } from "../../render/document.js";
import { HtmlTable } from "../../render/formats/html/table.js";
import { BEST_PLAY, type Result } from "../../result.js";
import type { Link } from "../../scenario/link/index.js";
import { keyOf, unconditional } from "../../scenario/link/situation.js";
import { Card, Failure } from "../controls/card.js";
import { ConditionNote } from "../results/condition.js";
import { firstCellIfLegal } from "../results/figures.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { useWork, type WorkState } from "../work/use-work.js";

/**
 * Advice on best play, as the command gives it: a table for each choice, and simple habits that
 * come near it.
 */
export function HowToPlay({
  link,
  answer,
  change,
}: {
  link: Link;
  answer: WorkState<Result>;
  change: ChangeLink;
}): JSX.Element | null {
  // Advice takes longer than the odds, so it is found apart from them, once the game is known to be solved.
  const { play, choices = {} } = firstCellIfLegal(answer.value) ?? {};
  const advisable = play !== undefined && Object.values(choices).includes(BEST_PLAY);
  const wanted = advisable && !answer.stale;
  const work = useWork<Result>(wanted && keyOf(unconditional(link)), (signal, show) =>
    ask("howToPlay", unconditional(link), {}, { lane: "side", signal }, show),
  );
  const cell = firstCellIfLegal(work.value);
  const [first] = cell ? adviceBlocks(cell, work.value) : [];
  const card = first?.kind === "section" ? first : undefined;
  if (!advisable || (!card && !work.busy && !work.error)) return null;
  const habits = cell?.play?.habits ?? {};
  const follow = (): void => {
    if (!work.stale) change((now) => ({ ...now, formulas: { ...now.formulas, ...habits } }));
  };
  const shown = (block: Block): ComponentChildren => {
    if (block.kind === "section") return block.blocks.map(shown);
    if (block.kind === "table") return <HtmlTable {...block} />;
    if (block.kind === "paragraph")
      return <p class={block.look ? "small" : "habits"}>{block.text}</p>;
    // The command's flags are of no use here.
    return (
      block.kind === "code" && (
        <>
          <pre>
            {Object.entries(habits)
              .map((habit) => habit.join(" = "))
              .join("\n")}
          </pre>
          <div class="buttons">
            <button type="button" aria-disabled={work.stale} onClick={follow}>
              Play by habit
            </button>
          </div>
        </>
      )
    );
  };
  return (
    <Card
      name="play"
      class="how-to-play"
      heading={card && !work.stale ? card.heading : "How to play"}
      work={work}
    >
      <ConditionNote link={link} ignored />
      <Failure of={work} />
      <div class="figure">
        {card
          ? card.blocks.map(shown)
          : work.busy && <p class="small">Finding a simple way to play well…</p>}
      </div>
    </Card>
  );
}

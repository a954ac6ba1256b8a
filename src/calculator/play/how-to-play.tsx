import type { ComponentChildren, JSX } from "preact";
import { adviceBlocks } from "../../render/answers/play.js";
import type { Block } from "../../render/document.js";
import { HtmlTable } from "../../render/formats/html-table.js";
import { BEST_PLAY, type Result } from "../../result.js";
import type { Link } from "../../scenario/link.js";
import { keyOf, unconditional } from "../../scenario/link-situation.js";
import { capitalised } from "../../words.js";
import { ConditionNote } from "../results/condition.js";
import { legalCell } from "../results/odds.js";
import type { Change } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { useWork, type Work } from "../work/use-work.js";

/** The card for each choice, and the habits that come near it, as the command gives them. */
export function HowToPlay({
  link,
  answer,
  change,
}: {
  link: Link;
  answer: Work<Result>;
  change: Change;
}): JSX.Element | null {
  // Advice takes longer than the odds, so it is found apart from them, once the game is known to be solved.
  const { play, choices = {} } = legalCell(answer.value) ?? {};
  const advisable = play !== undefined && Object.values(choices).includes(BEST_PLAY);
  const wanted = advisable && !answer.stale;
  const work = useWork<Result>(wanted ? keyOf(unconditional(link)) : "", async (signal, show) => {
    if (wanted) await ask("howToPlay", unconditional(link), {}, { lane: "side", signal }, show);
  });
  const cell = legalCell(work.value);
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
    <section
      class={`card how-to-play ${work.stale ? "stale" : ""}`}
      aria-busy={work.busy}
      aria-labelledby="play-heading"
    >
      <h2 id="play-heading">{card && !work.stale ? card.heading : "How to play"}</h2>
      <ConditionNote link={link} ignored />
      {work.error && <p class="problem">{capitalised(work.error)}.</p>}
      <div class="figure">
        {card
          ? card.blocks.map(shown)
          : work.busy && <p class="small">Finding a simple way to play well…</p>}
      </div>
    </section>
  );
}

import { type Answer, Ask, type Question, rollKey, TENS } from "../question.js";
import { binomialOdds } from "./binomial.js";
import { eachHand, sumOdds } from "./plain-dice.js";
import { poolOdds } from "./pool.js";
import { rollKeepOdds } from "./roll-keep.js";

/** Every answer to a question, with its chance. */
export interface Odds {
  answers: Answer[];
  chances: number[];
  /** A bound on the chance that is given to a stand-in answer in place of its own. */
  blurred: number;
  /** A bound on the chance of answers too rare for a double to hold. */
  omitted?: number;
}

/** An open-ended roll's answers that are rarer than this are not told apart. */
const NEGLIGIBLE = 1e-22;
/** What the distributions leave beyond their last entry, at most. */
const BEYOND_REACH = 1e-27;
/** The total, or the hits, that stands in for an explosion too deep to follow. */
const DEEP = 10_000;
const MOST_ANSWERS_KEPT = 2_000_000;

/** By roll and then TN, or by chance and then tries. */
const known = new Map<number, Map<number, Odds>>();
let answersKept = 0;

function listing(chances: Float64Array): Odds {
  const odds: Odds = { answers: [], chances: [], blurred: 0 };
  chances.forEach((chance, answer) => {
    if (chance > 0) add(odds, answer, chance);
  });
  return odds;
}

function add(odds: Odds, answer: Answer, chance: number): void {
  odds.answers.push(answer);
  odds.chances.push(chance);
}

/** Lists a distribution with no upper end, its far tail gathered at `DEEP` so that it stays possible. */
function addOpenEnded(
  odds: Odds,
  chances: Float64Array,
  answerOf: (value: number) => number,
): void {
  let tail = BEYOND_REACH;
  let end = chances.length;
  const least = chances.findIndex((chance) => chance > 0);
  while (end > least + 1 && tail + chances[end - 1] < NEGLIGIBLE) tail += chances[--end];
  for (let value = least; value < end; value++) {
    if (chances[value] > 0) add(odds, answerOf(value), chances[value]);
  }
  add(odds, answerOf(DEEP), tail);
  odds.blurred += tail;
}

function compute({ ask, a, b, c }: Question): Odds {
  if (ask === Ask.sum) return listing(sumOdds(a, b));
  if (ask === Ask.count) {
    const odds = listing(binomialOdds(a, b));
    return odds.answers.length > a ? odds : { ...odds, omitted: BEYOND_REACH };
  }
  const odds: Odds = { answers: [], chances: [], blurred: 0 };
  if (ask === Ask.total) addOpenEnded(odds, rollKeepOdds(a, b), (total) => total);
  else if (ask === Ask.faces) eachHand(a, b, (hand, chance) => add(odds, hand, chance));
  else if (ask === Ask.pool) {
    poolOdds(a, b, TENS[c]).forEach((byHits, ones) => {
      const answerOf = (hits: number): number => hits * (a + 1) + ones;
      if (TENS[c] === "again" && ones < a) addOpenEnded(odds, byHits, answerOf);
      else
        for (const [hits, chance] of byHits.entries())
          if (chance) add(odds, answerOf(hits), chance);
    });
  } else {
    const totals = oddsOf({ ask: Ask.total, a, b, c: 0 });
    const sides = new Float64Array(2);
    totals.answers.forEach((total, i) => {
      sides[(total as number) >= c ? 1 : 0] += totals.chances[i];
    });
    return { ...listing(sides), blurred: totals.blurred };
  }
  return odds;
}

export function oddsOf(question: Question): Odds {
  const { ask, a, b, c } = question;
  const family = ask === Ask.count ? -b : rollKey(ask, a, b, c);
  const member = ask === Ask.count ? a : c * 8 + ask;
  let odds = known.get(family)?.get(member);
  if (odds) return odds;
  odds = compute(question);
  answersKept += odds.answers.length + 100;
  if (answersKept > MOST_ANSWERS_KEPT) {
    known.clear();
    answersKept = 0;
  }
  known.set(family, (known.get(family) ?? new Map()).set(member, odds));
  return odds;
}

// One roll-and-keep roll, which roll-keep.rules plays, and the ten-dice rule.
import { defineGame } from "../../systems/game.js";
import { optional, toggle, whole } from "../../systems/parameters.js";
import { signed } from "../../words.js";

export function describeRollKeep(roll: number, keep: number, bonus: number, tn: number): string {
  return `${roll}k${Math.min(roll, keep)}${signed(bonus)} against TN ${tn}`;
}

function describeDice(emphasis: boolean, explodeOn: number | null): string {
  const explodes = explodeOn === null ? "nothing explodes" : `exploding on ${explodeOn} or more`;
  return (emphasis ? ", ones rerolled once" : "") + (explodeOn === 10 ? "" : `, ${explodes}`);
}

/** One character rolls and keeps at most this many dice. */
export const TEN_DICE = 10;

/** A roll under the 4th edition's ten-dice rule, which turns the dice past ten into kept dice and then a bonus. */
export function withinTenDice(
  roll: number,
  keep: number,
): { roll: number; keep: number; bonus: number } {
  if (roll < TEN_DICE) return { roll, keep: Math.min(roll, keep), bonus: 0 };
  const spare = roll - TEN_DICE;
  const promoted = Math.min(Math.floor(spare / 2), Math.max(0, TEN_DICE - keep));
  const kept = keep + promoted;
  const surplus = kept < TEN_DICE ? 0 : spare - 2 * promoted + kept - TEN_DICE;
  return { roll: Math.min(roll, TEN_DICE), keep: Math.min(kept, TEN_DICE), bonus: 2 * surplus };
}

function isPastTen({ roll, keep }: { roll: number; keep: number }): boolean {
  return roll >= TEN_DICE && Math.max(roll, keep) > TEN_DICE;
}

export const rollKeep = defineGame({
  name: "roll-keep",
  title: "Roll and keep",
  game: "Rokugan",
  summary: "One Legend of the Five Rings roll: exploding d10, of which the best few are added up.",
  parameters: {
    roll: whole({
      label: "Dice rolled",
      phrase: ["# die rolled", "# dice rolled"],
      whose: "character",
      default: 5,
      min: 1,
      max: 200,
      primary: true,
    }),
    keep: whole({
      label: "Dice kept",
      phrase: ["# die kept", "# dice kept"],
      whose: "character",
      default: 2,
      min: 1,
      max: 20,
      primary: true,
    }),
    tn: whole({
      label: "TN",
      whose: "gm",
      help: "the total to meet",
      default: 20,
      min: 0,
      max: 1000,
      primary: true,
    }),
    bonus: whole({
      label: "Bonus",
      phrase: "a bonus of #",
      whose: "gm",
      help: "added to the total",
      default: 0,
      min: -100,
      max: 100,
    }),
    emphasis: toggle({
      label: "Emphasis",
      whose: "character",
      help: "as in the 4th edition, a die that first shows 1 gets one more try",
      default: false,
    }),
    "explode-on": {
      ...optional({
        label: "Explodes on",
        phrase: "dice that explode on #",
        whose: "gm",
        help: "the lowest face that explodes; none for an unskilled roll",
        min: 2,
        max: 10,
      }),
      default: 10 as number | null,
    },
    "ten-dice": toggle({
      label: "Ten-dice rule",
      whose: "gm",
      help: "as in the 4th edition, one character rolls ten dice at most: two more become a kept die, and past ten kept each adds 2",
      default: false,
    }),
  },
  derive(p) {
    const keep = Math.min(p.roll, p.keep);
    const made = p["ten-dice"] ? withinTenDice(p.roll, p.keep) : { roll: p.roll, keep, bonus: 0 };
    return { made: { ...made, bonus: made.bonus + p.bonus } };
  },
  files: ["roll-keep"],
  limits: { "dice-roll": { mayExceedRanges: true } },
  values: {
    "dice-rolled": { help: "the dice rolled", min: 1, max: 200, of: (p) => p.made.roll },
    "dice-kept": { help: "the dice kept", min: 1, max: 20, of: (p) => p.made.keep },
    "total-bonus": {
      help: "the bonus, with what the ten-dice rule adds",
      min: -100,
      max: 500,
      of: (p) => p.made.bonus,
    },
    "explodes-on": {
      help: "the lowest face that explodes, or 11 if none does",
      min: 2,
      max: 11,
      of: (p) => p["explode-on"] ?? 11,
    },
  },
  outcomes: {
    success: { label: "Success", help: "the total meets the TN", tone: "good" },
    failure: { label: "Failure", help: "the total is under the TN", tone: "bad" },
  },
  tallies: {
    total: {
      label: "Total",
      help: "the kept dice and the bonus",
      tone: "good",
      ceiling: 100_000,
      range: ({ made, "explode-on": explodeOn }) => [
        made.keep + made.bonus,
        explodeOn === null ? 10 * made.keep + made.bonus : Infinity,
      ],
    },
  },
  rulings: [
    {
      basis: "game",
      text: "A die that explodes adds a new roll to itself, as often as it happens, before any are kept.",
    },
  ],
  idle: (p) => [!isPastTen(p) && [["ten-dice"], "there are no more than ten dice"]],
  otherReading: (p) =>
    isPastTen(p)
      ? {
          parameter: "ten-dice",
          value: true,
          assumed:
            "Every die is rolled, as in a ritual. One character rolls no more than ten (ten-dice).",
          name: "For one character, under the ten-dice rule,",
        }
      : undefined,
  roll: ({ made, tn, emphasis, "explode-on": explodeOn }) =>
    describeRollKeep(made.roll, made.keep, made.bonus, tn) + describeDice(emphasis, explodeOn),
  deepest: "success",
});

import type { JSX } from "preact";
import { Fold } from "../controls/fold.js";

/** The language in brief, for a reader with no manual to hand. docs/reference.md has all of it. */
export const PRIMER: [heading: string, rows: [code: string, meaning: string][]][] = [
  [
    "A roll. Put several on lines of their own to compare them",
    [
      ["3d6 + 2", "a total; also d%, 4dF and 3d{0,1,1,2}"],
      ["7k4 >= 30", "the chance that Rokugan's roll and keep reaches 30"],
      ["4d6kh3", "keep the highest three; kl keeps the lowest"],
      ["5d10ro1!", "reroll ones once, and add a die for each ten"],
      ["count(6d10, >= 8)", "how many dice show 8 or more"],
      ["max(d20, d20)", "also min, floor, ceil, round, abs, highest, lowest and matches"],
      ["mod(d100, 11) in 1..3", "a remainder, and a range; also d4 ^ 2 and pick(d3, 10, 14, 18)"],
      ["nth(only(5d6, >= 3), 2)", "the second highest of the dice that show 3 or more"],
      ["draw([1..13, 1..13], 3)", "three cards from a deck; without(deck, hand) is what is left"],
      ["if d6 = 6 then 10 else 0", "conditions join with and, or and not"],
      ["(ring + 1)d10", "a name becomes a field below"],
    ],
  ],
  [
    "A rule file, which tells one ritual from top to bottom",
    [
      ['title "The coven"', "its name"],
      ["given witches = 3 in 1..8", "a field; also = 5%, or = false"],
      ["house needed = 5", "a field under House rules"],
      ['illegal if witches > 7: "no room"', "what the rules forbid"],
      ["good success\nbad failure, burns", "what the players want and fear"],
      ["hits = 0", "remembers a number or a roll; += adds to it"],
      ["repeat witches:\n  hits += d4", "repeats the indented lines; also while and stop"],
      ["if chance(10%): mark seen", "notes an event; also else"],
      ["add d6 to burns", "keeps a tally, whose distribution is shown"],
      ["if hits >= needed: end success\nend failure", "finishes with that outcome"],
    ],
  ],
  [
    "Steps, tables and people",
    [
      ['title "The vigil"', "its name"],
      ["stat nerve = 3 in 1..6", "everyone has one, so there is a leader, helpers and a party"],
      ["step mishap(who):", "a named piece of the rules"],
      [
        '  on d6:\n    1..4: add 1 to who.wounds\n    else: end lost "All is lost"',
        "a table; who.wounds is that person's share of the tally",
      ],
      ["for hour in 1..3:", "a pass for each number; also for each die of a roll"],
      ["  for helper in helpers:", "a pass for each person; also everyone"],
      [
        "    if d10 > helper.nerve + leader.nerve:\n      do mishap(helper)\n      remove helper",
        "carries out the step, and the helper leaves",
      ],
      ["end dawn", "a last outcome"],
    ],
  ],
  [
    "Choices. The odds are those of the best play",
    [
      [
        "play for gold - 5 * caught",
        "what the players want most of; without it, the first good outcome",
      ],
      ["choose picks in 1..3", 'they pick a number; also in "fire", "water", or in helpers'],
      ["haul = (picks)d6\nchoose kept from haul", "they pick any of a roll's dice"],
      [
        "if count(kept, 6) > 0: end caught\nadd kept to gold",
        "the rest of the rules use what they picked",
      ],
      [
        "choose linger\nif linger and d6 = 1: end caught\nadd linger to gold\nend away",
        "they pick true or false, knowing all that has been rolled",
      ],
    ],
  ],
  [
    "One file on top of another",
    [
      ["extends demon", "starts from a game, an example, or a draft, as in extends rite.rules"],
      ["how = try written", "plays those rules, and keeps their outcome's name"],
      ['if how != "success": do written', "plays them once more, to the end"],
      ["end how", "finishes with the outcome of that name"],
    ],
  ],
];

export function Primer(): JSX.Element {
  return (
    <Fold heading="How to write rules">
      {PRIMER.map(([heading, rows]) => (
        <>
          <h3>{heading}</h3>
          <dl class="primer">
            {rows.map(([code, meaning]) => (
              <div key={code}>
                <dt>
                  <code>{code}</code>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </>
      ))}
      <p class="small">
        # starts a comment. To leave the text by keyboard, press Escape and then Tab.
      </p>
    </Fold>
  );
}

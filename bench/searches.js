import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { digits, printTable, RITUAL_FLAGS, spawned } from "./measure.js";

/** A Rokugan party in which no two are alike. */
function partyOf(size, system) {
  const members = Array.from({ length: size }, (_, i) => [
    `Shugenja ${i + 1}`,
    { ring: 4 + (i % 5), insight: 3 + (i % 3), willpower: 2 + (i % 4) },
  ]);
  const set = { mastery: 6, distraction: "2%" };
  return JSON.stringify({ system, set, party: Object.fromEntries(members) });
}

export function measureSearches(scratch) {
  const seconds = (...args) => `${digits(spawned(["dist/cli.cjs", ...args], 3).seconds, 2)} s`;
  const best = (size, system, ...flags) => {
    const file = join(scratch, "party.yaml");
    writeFileSync(file, partyOf(size, system));
    return seconds("best", file, ...flags);
  };
  const wishes = [
    "success never falls with participants",
    "backlash in 15%..30% at participants=5",
  ];
  const circles = RITUAL_FLAGS.with(RITUAL_FLAGS.indexOf("--participants") + 1, "1..8");
  printTable("Searches", [
    ["the whole command, on every core", "time"],
    [
      "`tune`, as in the example of its page",
      seconds("tune", "rokugan", ...circles, ...wishes.flatMap((wish) => ["--target", wish])),
    ],
    ["`best` of 8 shugenja", best(8, "rokugan")],
    ["`best` of 12 shugenja", best(12, "rokugan")],
    ["the same, with wounds that are rolled", best(12, "rokugan", "--wounds", "d6")],
    ["the same, with Void Points at best play", best(12, "rokugan-void")],
    ["the same, where a chosen helper takes over", best(12, "rokugan-takeover")],
    [
      "the same, by a measure that is a formula",
      best(12, "rokugan", "--measure", "grim = collapse or leader-wounds >= 3"),
    ],
  ]);
}

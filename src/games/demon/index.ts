// The description of a Demon ritual: who pays its cost in Faith, and what makes it illegal. demon.rules plays it.
// The ankida leads and rolls, mudu are Fallen who assist, and khauiki only give Faith.
import type { Illegal, ValuesOf } from "../../systems/definition.js";
import { defineGame } from "../../systems/game.js";
import { counted } from "../../words.js";
import { parameters } from "./parameters.js";
import { party } from "./party.js";
import { describePool, netRange, type Pool, poolLimits, poolOutcomes, successes } from "./pool.js";

type Given = ValuesOf<typeof parameters>;

/** The defines of demon.rules that are also functions. */
type Rules = Record<"dice" | "difficulty" | "cost", (p: Given) => number>;

interface Casting {
  "temporary-faith": number;
  "ankida-faith": number;
  pool: Pool;
  /** The difficulty, before it is brought within 2 to 10. */
  difficulty: number;
  cost: number;
  offered: number;
  fromMudu: number;
  fromKhauiki: number;
}

function derive(p: Given, rules: Rules): Casting {
  const held = p["temporary-faith"] ?? p.faith;
  const cost = rules.cost(p);
  const byMudu = p["mudu-reserve"] === null ? p.mudu * p["mudu-faith"] : 0;
  const byKhauiki = p["khauiki-reserve"] === null ? p.khauiki * p["khauiki-faith"] : 0;
  let offered = byMudu + byKhauiki;
  const payFrom = (inHand: number, wanted = Math.max(0, cost - offered)): number => {
    offered += Math.min(inHand, wanted);
    return Math.min(inHand, wanted);
  };
  const fromAnkida =
    p["ankida-faith"] === null ? payFrom(held) : payFrom(Infinity, p["ankida-faith"]);
  const fromMudu = byMudu + payFrom(p.mudu > 0 ? (p["mudu-reserve"] ?? 0) : 0);
  const fromKhauiki = byKhauiki + payFrom(p.khauiki > 0 ? (p["khauiki-reserve"] ?? 0) : 0);
  const difficulty = rules.difficulty(p);
  return {
    "temporary-faith": held,
    "ankida-faith": fromAnkida,
    pool: {
      dice: rules.dice(p),
      difficulty: Math.min(10, Math.max(2, difficulty)),
      needed: p.needed + Math.max(0, difficulty - 10),
    },
    difficulty,
    cost,
    offered,
    fromMudu,
    fromKhauiki,
  };
}

export function lacksLore(p: { lore: number; rank: number }): Illegal | undefined {
  if (p.lore >= p.rank) return undefined;
  return { parameter: "lore", reason: `rank ${p.rank} takes Lore ${p.rank}, not ${p.lore}` };
}

function illegal(p: Given & Casting): Illegal | undefined {
  const held = p["temporary-faith"];
  if (held === 0) {
    return { parameter: "temporary-faith", reason: "an ankida with no Faith in hand cannot lead" };
  }
  if (p["by-heart"] === false && p.source === "memory") {
    const reason = "an ankida who does not know the ritual by heart needs a record of it";
    return { parameter: "source", reason };
  }
  if (p["ankida-faith"] > held) {
    const reason = `the ankida offers ${p["ankida-faith"]} Faith, but has ${held}`;
    return { parameter: "ankida-faith", reason };
  }
  if (p.lores > p["ankida-lores"] && p.mudu === 0) {
    const reason = `the ankida has ${p["ankida-lores"]} of the ${p.lores} Lores, and no mudu brings the rest`;
    return { parameter: "mudu", reason };
  }
  const humans = p.khauiki > 0 && p["khauiki-kind"] === "human" && p["khauiki-reserve"] === null;
  if (humans && p["khauiki-faith"] > p["faith-potential"]) {
    const reason = `humans with Faith Potential ${p["faith-potential"]} cannot each give ${p["khauiki-faith"]}`;
    return { parameter: "khauiki-faith", reason };
  }
  if (p.minutes < 10) {
    const reason = `${counted(p.minutes, "minute")} of casting, but a ritual needs 10`;
    return { parameter: "minutes", reason };
  }
  if (p.blasphemy && p.rank === 2) {
    return { parameter: "blasphemy", reason: "there is no blasphemy of rank 2" };
  }
  const lowest = p["lowest-lore"];
  if (p.lore >= p.rank && lowest !== null && lowest < p.rank) {
    const reason = `rank ${p.rank} takes every Lore at ${p.rank}, and in one of them the ankida and mudu have ${lowest > 0 ? `only ${lowest}` : "nothing"}`;
    return { parameter: "lowest-lore", reason };
  }
  return lacksLore(p);
}

export const demon = defineGame({
  name: "demon",
  title: "Demon ritual",
  game: "Demon: the Fallen",
  summary:
    "A ritual of the Fallen under house rules for Demon: the Fallen: an ankida rolls, and mudu and khauiki share the cost.",
  parameters,
  files: ["demon", "pool-roll"],
  limits: {
    dice: {
      least: 0,
      most: 1000,
      settled: "before",
      derived: (p) => p.pool.dice,
      followsCircle: true,
    },
    difficulty: { settled: "before", derived: (p) => p.difficulty, followsCircle: true },
    cost: { least: 0, settled: "before", derived: (p) => p.cost },
    ...poolLimits,
  },
  values: {
    "faith-offered": { help: "by the ankida, mudu and khauiki", min: 0, of: (p) => p.offered },
    "scales-as-miracle": {
      help: "whether miracle-difficulty is given",
      kind: "switch",
      of: (p) => p["miracle-difficulty"] !== null,
    },
  },
  circle: {
    helpers: (p) => p.mudu + p.khauiki,
    stats: { faith: { appliedBy: "define dice = written - faith + leader.faith" } },
  },
  party,
  derive,
  outcomes: {
    ...poolOutcomes,
    unfunded: { label: "Unfunded", help: "too little Faith, so nobody rolls", tone: "bad" },
  },
  tallies: { successes: { ...successes, range: (p) => netRange(p.pool.dice, p) } },
  facts: {
    dice: { label: "Dice", tone: "good", of: (p) => p.pool.dice },
    difficulty: { label: "Difficulty", tone: "bad", of: (p) => p.pool.difficulty },
    needed: { label: "Successes needed", tone: "bad", of: (p) => p.pool.needed },
    cost: { label: "Faith cost", tone: "bad", of: (p) => p.cost },
    offered: { label: "Faith offered", of: (p) => p.offered },
    wasted: { label: "Faith wasted", tone: "bad", of: (p) => Math.max(0, p.offered - p.cost) },
    "willpower-spent": {
      label: "Willpower spent",
      help: "by human khauiki, point for point",
      tone: "bad",
      of: (p) => (p["khauiki-kind"] === "human" ? p.fromKhauiki : 0),
    },
    torment: {
      label: "Torment",
      help: "for each participant",
      tone: "bad",
      of: (p) => (p.blasphemy ? p.torment : 0),
    },
  },
  rulings: [
    {
      basis: "assumed",
      text: "The difficulty stops at 10, and every point beyond it asks for one more success.",
      when: (p) => p.difficulty > 10,
      step: "cast",
    },
    {
      basis: "assumed",
      text: "Occlusion pays the base cost, though a Ritual of Knowledge of the same rank is free.",
      when: (p) => p.blasphemy && p.rank === 1,
    },
    {
      basis: "assumed",
      text: "The ankida pays first, then the mudu, and the khauiki last. None gives more than is still owed.",
      when: (p) => (p["mudu-reserve"] ?? p["khauiki-reserve"]) !== null,
    },
    {
      basis: "assumed",
      text: "In a party, every Fallen helper with Faith in hand is a mudu.",
      when: (p) => p["lowest-lore"] !== null,
    },
    {
      basis: "assumed",
      text: "A human in a party gives no more Faith than the lower of Faith Potential and Willpower.",
      when: (p) => p["khauiki-reserve"] !== null,
    },
    {
      basis: "text",
      text: "Engraving a plain record takes a single point of Faith, and a surface of durability 5 and structure 7.",
    },
    {
      basis: "text",
      text: "While a delayed ritual waits, it is one of the effects that the ankida maintains.",
    },
  ],
  illegal,
  unfunded: (p) =>
    p.offered < p.cost ? `${p.offered} Faith is offered, but it costs ${p.cost}` : undefined,
  idle: (p) => [
    p.source !== "magical" && [["record-bonus"], "it is not cast from a magical record"],
    p["miracle-difficulty"] !== null && [["difficulty-base"], "a miracle's difficulty is given"],
    p.lores === 1 && [["lore-cost"], "only one Lore is needed"],
    !p.blasphemy && [["torment"], "this is no blasphemy"],
    p["mudu-reserve"] !== null && [["mudu-faith"], "the mudu pay from their reserve"],
    p["khauiki-reserve"] !== null && [
      ["khauiki-faith", "faith-potential"],
      "the khauiki pay from their reserve",
    ],
    p.mudu === 0 && [["mudu-faith", "mudu-reserve"], "there are no mudu"],
    p.khauiki === 0 && [
      ["khauiki-kind", "khauiki-faith", "faith-potential", "khauiki-reserve"],
      "there are no khauiki",
    ],
    p["khauiki-kind"] === "fallen" && [["faith-potential"], "the khauiki are Fallen"],
    !p.prolonged && !p.advanced && [["free-advantage"], "neither advantage is used"],
  ],
  roll: (p) => describePool(p.pool),
  // These decide whether the ankida may roll, and never what is rolled.
  signatures: { minutes: () => 0, khauiki: () => 0 },
  deepest: "success",
});

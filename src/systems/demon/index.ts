import { counted } from "../../words.js";
import { defineSystem, type Illegal, type ValuesOf } from "../definition.js";
import {
  describePool,
  netRange,
  type Pool,
  poolOutcomes,
  poolRules,
  rollPool,
  successes,
} from "../pool.js";
import { parameters } from "./parameters.js";

type Given = ValuesOf<typeof parameters>;

const rules = {
  dice: (p: Given): number =>
    p.faith + { memory: p.lore, magical: p["record-bonus"], plain: 0 }[p.source] + p["extra-dice"],
  /** The difficulty, before it is brought within 2 to 10. */
  difficulty: (p: Given): number => {
    const miracle = p["miracle-difficulty"];
    const base = miracle === null ? p["difficulty-base"] + p.rank : miracle - 2;
    return base - p.sigil - p.incantation + (p.delayed ? 1 : 0) + p.modifier;
  },
  cost: (p: Given): number => {
    const ofKnowledge = p.rank === 1 && !p.blasphemy;
    const base = ofKnowledge || p["primary-lore"] ? 0 : 1;
    const lores = Math.max(0, p["lore-cost"] * (p.lores - 1) - p.mudu);
    const used = Number(p.prolonged) + Number(p.advanced);
    const free = p["free-advantage"] === "either" ? used > 0 : p[p["free-advantage"]];
    return base + lores + used - Number(free) + p["extra-cost"];
  },
};

interface Casting {
  "temporary-faith": number;
  "ankida-faith": number;
  pool: Pool;
  aboveTen: boolean;
  cost: number;
  offered: number;
}

function derive(p: Given, inForce: typeof rules): Casting {
  const held = p["temporary-faith"] ?? p.faith;
  const cost = inForce.cost(p);
  const fromOthers = p.mudu * p["mudu-faith"] + p.khauiki * p["khauiki-faith"];
  const fromAnkida = p["ankida-faith"] ?? Math.min(held, Math.max(0, cost - fromOthers));
  const difficulty = inForce.difficulty(p);
  return {
    "temporary-faith": held,
    "ankida-faith": fromAnkida,
    pool: {
      dice: inForce.dice(p),
      difficulty: Math.min(10, Math.max(2, difficulty)),
      needed: p.needed + Math.max(0, difficulty - 10),
      "auto-successes": p["auto-successes"],
      "ones-cancel": p["ones-cancel"],
      botch: p.botch,
      tens: p.tens,
    },
    aboveTen: difficulty > 10,
    cost,
    offered: fromAnkida + fromOthers,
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
  if (p["ankida-faith"] > held) {
    const reason = `the ankida offers ${p["ankida-faith"]} Faith, but has ${held}`;
    return { parameter: "ankida-faith", reason };
  }
  if (p.lores > p["ankida-lores"] && p.mudu === 0) {
    const reason = `the ankida has ${p["ankida-lores"]} of the ${p.lores} Lores, and no mudu brings the rest`;
    return { parameter: "mudu", reason };
  }
  if (p.khauiki > 0 && p["khauiki-kind"] === "human" && p["khauiki-faith"] > p["faith-potential"]) {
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
  return lacksLore(p);
}

export const demon = defineSystem({
  name: "demon",
  title: "Demon ritual",
  game: "Demon: the Fallen",
  summary:
    "A ritual of the Fallen under house rules for Demon: the Fallen: an ankida rolls, and mudu and khauiki share the cost.",
  parameters,
  rules,
  namedRules: {
    dice: { help: "the dice in the ankida's pool", least: 0, most: 1000 },
    difficulty: { help: "the difficulty, before it is brought within 2 to 10" },
    cost: { help: "the Faith that the ritual costs", least: 0 },
    ...poolRules,
  },
  derive,
  outcomes: {
    ...poolOutcomes,
    unfunded: { label: "Unfunded", help: "too little Faith, so nobody rolls", tone: "bad" },
  },
  tallies: { successes: { ...successes, range: (p) => netRange(p.pool) } },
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
      of: (p) => (p["khauiki-kind"] === "human" ? p.khauiki * p["khauiki-faith"] : 0),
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
      when: (p) => p.aboveTen,
    },
    {
      basis: "assumed",
      text: "Occlusion pays the base cost, though a Ritual of Knowledge of the same rank is free.",
      when: (p) => p.blasphemy && p.rank === 1,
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
    p.mudu === 0 && [["mudu-faith"], "there are no mudu"],
    p.khauiki === 0 && [
      ["khauiki-kind", "khauiki-faith", "faith-potential"],
      "there are no khauiki",
    ],
    p["khauiki-kind"] === "fallen" && [["faith-potential"], "the khauiki are Fallen"],
    !p.prolonged && !p.advanced && [["free-advantage"], "neither advantage is used"],
  ],
  roll: (p) => describePool(p.pool),
  // These decide whether the ankida may roll, and never what is rolled.
  signatures: { minutes: () => 0, khauiki: () => 0 },
  deepest: "success",
  turn(p, trial) {
    trial.say?.(`The cost of ${p.cost} Faith is met, and the ankida rolls.`);
    const { outcome, net } = rollPool(p.pool, trial);
    trial.add.successes(net);
    return outcome;
  },
});

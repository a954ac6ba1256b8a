// Each thread keeps one chain and takes it from cell to cell, as neighbouring cells share most of their turns.
import type { Situation } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import { audit } from "./audit.js";
import { Chain } from "./chain.js";

let kept: { chain: Chain; situation: Situation } | undefined;

/** The chain of a legal situation. It stands for that situation until another is asked for. */
export function chainOf(situation: Situation): Chain {
  if (kept?.situation === situation) return kept.chain;
  const chain = kept?.chain.system === situation.system ? kept.chain : new Chain(situation);
  kept = undefined;
  chain.enter(situation);
  if (!isTrusted(situation.system)) audit(situation, chain.p);
  kept = { chain, situation };
  return chain;
}

/** Forgets the chain. Call it after a failure in the rules, which may have left a turn half explored. */
export function dropChain(): void {
  kept = undefined;
}

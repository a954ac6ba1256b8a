// The code for `choose`. What the players choose depends only on the slots that are live there, so those
// are the key to a hash table with separate chaining. On a miss the function returns, choice-filler.ts
// adds the entry, and the trial is played again from its start, with the same dice.
import {
  as,
  CANNOT_COMPILE,
  type FunctionBuilder,
  type Local,
  type NumberType,
} from "../code/function-builder.js";
import type { SlotStorage } from "../terms/slots.js";
import type { Terms } from "../terms/terms.js";

const BUCKET_BITS = 16;
export const BUCKET_BYTES = 4 << BUCKET_BITS;
export const ENTRY_BYTES = 2 ** 24;
/** The most 64-bit words in a key, and the room for what is chosen. */
const MOST_WORDS = 48;
const MOST_CHOSEN = 64;
export const LONGEST_ENTRY = 8 * (2 + MOST_WORDS + MOST_CHOSEN);
/** Fibonacci hashing: 2⁶⁴ divided by the golden ratio, as a multiplier that spreads keys over a word's high bits. */
const SPREAD = "i64.const -7046029254386353131";

/** How a slot is written in an entry: as a number, as face counts, or as a size and then up to `most` dice. */
export type SlotFormat = {
  kind: NumberType | "counts" | "dice";
  most: number;
  spoilable?: boolean;
};

/**
 * The table's addresses. An entry is, in order: the address of the next entry in its bucket (4
 * bytes), its instruction (4 bytes), its key (64-bit words), and what is chosen.
 */
export interface PolicyTable {
  buckets: number;
  entries: number;
  /** Where a miss writes the missing entry, up to its key. Its first 4 bytes are the address of its bucket. */
  wanted: number;
  /** By instruction: the formats of its live slots, and of the slot that it sets. */
  formats: Map<number, { key: SlotFormat[]; chosen?: SlotFormat }>;
}

function formatOf({ local, counts, most }: SlotStorage, isHand: boolean): SlotFormat {
  return { kind: counts ? "counts" : isHand ? "dice" : (local.type as NumberType), most };
}

/** The code for each 64-bit word that a slot adds to a key. */
function wordsOf({ local, counts, address, most }: SlotStorage, { kind }: SlotFormat): string[] {
  if (counts) return [0, 1].map((lane) => `${counts} i64x2.extract_lane ${lane}`);
  if (kind !== "dice")
    return [kind === "f64" ? `${local} i64.reinterpret_f64` : as("i64", local.value)];
  const dice = Array.from(
    { length: Math.min(most, MOST_WORDS) },
    (_, i) => `i32.const ${address} i32.load ${4 * i} i32.const ${i} ${local} i32.lt_s i32.mul`,
  );
  return [`${local}`, ...dice].map((code) => `${code} i64.extend_i32_s`);
}

export class Choices {
  table: PolicyTable | undefined;
  private readonly fn: FunctionBuilder;

  constructor(fn: FunctionBuilder) {
    this.fn = fn;
  }

  /** The code for the choice at `instruction`, where these slots are `live`. `chosen` is the slot that it sets, if that is ever read. */
  write(instruction: number, live: number[], chosen: number | undefined, terms: Terms): string {
    const { fn } = this;
    const { bounds, spoiltFlags: spoilt } = terms.slots;
    if (live.some((slot) => !bounds.has(slot) || terms.lists.isList({ op: "slot", slot })))
      throw CANNOT_COMPILE;
    this.table ??= {
      buckets: fn.reserve(BUCKET_BYTES),
      wanted: fn.reserve(8 + 8 * MOST_WORDS),
      entries: fn.reserve(ENTRY_BYTES),
      formats: new Map(),
    };
    const { buckets, wanted, formats } = this.table;
    const form = (slot: number): SlotFormat =>
      formatOf(terms.slots.storageOf(slot), terms.slots.holdsHand(slot));
    const key = live.map((slot) => ({ ...form(slot), spoilable: spoilt.has(slot) }));
    const codes = live.flatMap((slot, index) => {
      const words = wordsOf(terms.slots.storageOf(slot), key[index]);
      const flag = spoilt.get(slot);
      if (!flag) return words;
      const masked = words.map((word) => fn.select("i64", "i64.const 0", word, `${flag}`));
      return [as("i64", flag.value), ...masked];
    });
    if (codes.length > MOST_WORDS) throw CANNOT_COMPILE;
    formats.set(instruction, { key, chosen: chosen === undefined ? undefined : form(chosen) });

    const words = codes.map(() => fn.temporary("i64"));
    const [bucket, entry] = [fn.temporary("i32"), fn.temporary("i32")];
    const [spread, hash] = [fn.temporary("i64"), fn.temporary("i64")];
    const mixed = words.map(
      (word, i) => `${codes[i]} ${word.tee} i64.add ${spread} i64.mul i64.const 31 i64.rotl`,
    );
    const differences = words.map(
      (word, i) => `${entry} i64.load ${8 + 8 * i} ${word} i64.xor i64.or`,
    );
    const stores = words.map((word, i) => `i32.const ${wanted} ${word} i64.store ${8 + 8 * i}`);
    return `${SPREAD} ${spread.set} i64.const ${instruction} ${mixed.join(" ")} ${spread} i64.mul ${hash.tee}
      i64.const ${64 - BUCKET_BITS} i64.shr_u i32.wrap_i64 i32.const 2 i32.shl i32.const ${buckets} i32.add ${bucket.tee} ${entry.set}
      loop $probe
        ${entry} i32.load 0 ${entry.tee} i32.eqz if void
          i32.const ${wanted} ${bucket} i32.store 0 i32.const ${wanted} i32.const ${instruction} i32.store 4
          ${stores.join(" ")} br $ask
        end
        ${entry} i32.load 4 i32.const ${instruction} i32.xor i64.extend_i32_s ${differences.join(" ")} i64.const 0 i64.ne br_if $probe
      end
      ${chosen === undefined ? "" : this.take(terms, chosen, entry, 8 + 8 * words.length)}`;
  }

  /** Puts what was chosen in its slot. */
  private take(terms: Terms, slot: number, entry: Local, offset: number): string {
    const { local, counts, address, most } = terms.slots.storageOf(slot);
    if (counts)
      return `${terms.handTerms.faceCounts.size(`${entry} v128.load ${offset} ${counts.tee}`)} ${local.set}`;
    if (!terms.slots.holdsHand(slot)) return `${entry} ${local.type}.load ${offset} ${local.set}`;
    if (most > MOST_CHOSEN) throw CANNOT_COMPILE;
    return `${entry} i32.load ${offset} ${local.set} ${entry} i32.const ${offset + 4} i32.add ${entry.set}
      ${terms.handTerms.hands.copy({ setup: "", address: entry, size: local, most }, address)}`;
  }
}

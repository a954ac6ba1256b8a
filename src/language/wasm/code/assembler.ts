// Turns one function, in the flat form of WebAssembly's text format, into a module. It knows just
// the instructions that are used here. No text of a user's is ever part of the code.

export type ValueType = "i32" | "i64" | "f64" | "v128";

const TYPES: Record<string, number> = { i32: 0x7f, i64: 0x7e, f64: 0x7c, v128: 0x7b };

/** "\0asm", and version 1. */
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const FUNCTION_TYPE = 0x60;
/** The kinds of import and export, and the flag of a memory whose largest size is given. */
const [FUNCTION, MEMORY, HAS_MAXIMUM] = [0, 2, 1];

/** The numbers by which `call` names the two imported functions. */
export const HOST_NOTE = 0;
export const HOST_BINOMIAL = 1;

const OPCODES = new Map<string, number[]>();

/** Defines instructions whose opcodes follow one another from `first`. A dot skips an opcode that is not used. */
function define(first: number, prefix: string, names: string): void {
  for (const [index, name] of names.split(" ").entries())
    if (name !== ".") OPCODES.set(prefix + name, [first + index]);
}

const COMPARISONS = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const ARITHMETIC = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl";
define(0x02, "", "block loop if else . . . . . end br br_if . return call");
define(0x1a, "", "drop select");
define(0x20, "local.", "get set tee");
define(0x28, "", "i32.load i64.load . f64.load . i32.load8_u");
define(0x36, "", "i32.store i64.store . f64.store");
define(0x41, "", "i32.const i64.const . f64.const");
define(0x45, "i32.", COMPARISONS);
define(0x50, "i64.", COMPARISONS);
define(0x61, "f64.", "eq ne lt gt le ge");
define(0x6a, "i32.", ARITHMETIC);
define(0x68, "i32.", "ctz popcnt");
define(0x7c, "i64.", ARITHMETIC);
define(0x99, "f64.", "abs neg ceil floor . nearest sqrt add sub mul div min max copysign");
define(0xa7, "", "i32.wrap_i64 . . . . i64.extend_i32_s");
define(0xbd, "", "i64.reinterpret_f64");
define(0xb7, "f64.convert_", "i32_s . i64_s");
OPCODES.set("i32.trunc_sat_f64_s", [0xfc, 2])
  .set("i64.trunc_sat_f64_s", [0xfc, 6])
  .set("v128.load", [0xfd, 0])
  .set("v128.store", [0xfd, 11])
  .set("i8x16.shuffle", [0xfd, 13])
  .set("i8x16.swizzle", [0xfd, 14])
  .set("i8x16.splat", [0xfd, 15])
  .set("i8x16.extract_lane_u", [0xfd, 22])
  .set("i64x2.extract_lane", [0xfd, 29])
  .set("i8x16.ge_u", [0xfd, 44])
  .set("i8x16.add", [0xfd, 110])
  .set("i8x16.sub", [0xfd, 113])
  .set("i8x16.sub_sat_u", [0xfd, 115])
  .set("i8x16.min_u", [0xfd, 119])
  .set("i8x16.max_u", [0xfd, 121])
  .set("i16x8.extadd_pairwise_i8x16_u", [0xfd, 125])
  .set("i32x4.splat", [0xfd, 17])
  .set("i32x4.eq", [0xfd, 0x37])
  .set("i32x4.gt_s", [0xfd, 0x3b])
  .set("v128.and", [0xfd, 0x4e])
  .set("v128.andnot", [0xfd, 0x4f])
  .set("v128.or", [0xfd, 0x50])
  .set("v128.bitselect", [0xfd, 0x52])
  .set("v128.any_true", [0xfd, 0x53])
  .set("i32x4.min_s", [0xfd, 0xb6, 1])
  .set("i32x4.max_s", [0xfd, 0xb8, 1]);

/** LEB128, the format's variable-length integer. */
function pushInteger(bytes: number[], value: number): void {
  for (let rest = value; ; rest >>>= 7) {
    if (rest < 128) return void bytes.push(rest);
    bytes.push((rest & 127) | 128);
  }
}

function pushSigned(bytes: number[], value: bigint): void {
  for (let rest = value; ; rest >>= 7n) {
    const low = Number(rest & 127n);
    if (rest >= -64n && rest < 64n) return void bytes.push(low);
    bytes.push(low | 128);
  }
}

/** A vector, as the binary format writes it: its length and then its bytes. */
function counted(items: number[], count = items.length): number[] {
  const head: number[] = [];
  pushInteger(head, count);
  return head.concat(items);
}

function nameOf(text: string): number[] {
  return counted([...text].map((letter) => letter.charCodeAt(0)));
}

/**
 * `block` and `loop` are followed by a label that starts with `$`, and `if` by the type of its result
 * or `void`. Loads and stores are followed by their offset.
 */
function encoded(code: string): number[] {
  const bytes: number[] = [];
  const labels: string[] = [];
  const words = code.trim().split(/\s+/);
  for (let at = 0; at < words.length; ) {
    const word = words[at++];
    const opcode = OPCODES.get(word);
    if (!opcode) throw new Error(`${word} is not an instruction`);
    for (const byte of opcode) bytes.push(byte);
    if (word === "block" || word === "loop" || word === "if") {
      bytes.push(TYPES[words[at]] ?? 0x40);
      labels.push(words[at++]);
    } else if (word === "end") labels.pop();
    else if (word === "br" || word === "br_if") {
      const label = labels.lastIndexOf(words[at++]);
      if (label < 0) throw new Error(`${words[at - 1]} is not a label here`);
      pushInteger(bytes, labels.length - 1 - label);
    } else if (word === "f64.const")
      bytes.push(...new Uint8Array(Float64Array.of(+words[at++]).buffer));
    else if (word.endsWith(".const")) pushSigned(bytes, BigInt(words[at++]));
    else if (/^call|^local|_lane/.test(word)) pushInteger(bytes, +words[at++]);
    else if (/\.(load|store)/.test(word)) {
      bytes.push(0);
      pushInteger(bytes, +words[at++]);
    } else if (word === "i8x16.shuffle")
      for (let lane = 0; lane < 16; lane++) bytes.push(+words[at++]);
  }
  return bytes;
}

/**
 * A module that exports `run(i32, i32): i32`. It imports only `host.memory`, `host.note(f64)` and
 * `host.binomial(i32, f64, f64): i32`, so it can do nothing but compute. `locals` come after the two parameters.
 */
export function assemble(code: string, locals: ValueType[], pages: number): WebAssembly.Module {
  const { i32, f64 } = TYPES;
  const declared = counted(
    locals.flatMap((type) => [1, TYPES[type]]),
    locals.length,
  );
  const types = [
    [FUNCTION_TYPE, 1, f64, 0],
    [FUNCTION_TYPE, 3, i32, f64, f64, 1, i32],
    [FUNCTION_TYPE, 2, i32, i32, 1, i32],
  ];
  // Each function has the type with its own number.
  const run = 2;
  const fromHost = (name: string, ...what: number[]): number[] => [
    ...nameOf("host"),
    ...nameOf(name),
    ...what,
  ];
  const size = counted([], pages);
  const imports = [
    fromHost("note", FUNCTION, HOST_NOTE),
    fromHost("binomial", FUNCTION, HOST_BINOMIAL),
    fromHost("memory", MEMORY, HAS_MAXIMUM, ...size, ...size),
  ];
  const section = (id: number, entries: number[][]): number[] =>
    [id].concat(counted(counted(entries.flat(), entries.length)));
  const bytes = HEADER.concat(
    section(SECTIONS.type, types),
    section(SECTIONS.import, imports),
    section(SECTIONS.function, [[run]]),
    section(SECTIONS.export, [[...nameOf("run"), FUNCTION, run]]),
    section(SECTIONS.code, [counted(declared.concat(encoded(`${code} end`)))]),
  );
  return new WebAssembly.Module(Uint8Array.from(bytes));
}

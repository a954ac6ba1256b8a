// SFC64 (Doty-Humphrey's generator, as in NumPy): four streams fill a buffer of
// random bytes for the dice, and a fifth gives single numbers for plain chances.

const BUFFER_BYTES = 4096;
const BUFFER = memory.data(BUFFER_BYTES, 16);
export const BUFFER_END = BUFFER + BUFFER_BYTES;
/** Words a, b and c of the four streams, then their shared counter. */
const STREAMS = memory.data(112, 16);
/** Two ones, and the byte order that rotates each word left by 24. V8 would rebuild literals in the loop. */
const CONSTANTS = memory.data<u64>([1, 1, 0x0403020100070605, 0x0c0b0a09080f0e0d], 16);
/** The caller writes a cell's 256-bit key here before `seed`. */
export const KEY = memory.data(32, 16);

export const UNIFORM_COUNT = 128;
export const UNIFORMS = memory.data(UNIFORM_COUNT * 8, 16);

let cursor: usize = 0;
let a: u64 = 0;
let b: u64 = 0;
let c: u64 = 0;
let counter: u64 = 0;

/** The SplitMix64 finalizer over one word of the key, so that near chunks start far apart. */
function seedWord(word: i32, stream: u64): u64 {
  let z = load<u64>(KEY + word * 8) + stream * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

export function seed(chunk: f64): void {
  const first = <u64>chunk * 5;
  for (let word = 0; word < 3; word++) {
    for (let stream = 0; stream < 4; stream++) {
      store<u64>(STREAMS + word * 32 + stream * 8, seedWord(word, first + stream));
    }
  }
  v128.store(STREAMS, i64x2.splat(1), 96);

  a = seedWord(0, first + 4);
  b = seedWord(1, first + 4);
  c = seedWord(2, first + 4);
  counter = 1;
  refill();
  cursor = BUFFER;
}

/** Uniform on [0, 1), with 53 bits. */
export function uniform(): f64 {
  const word = a + b + counter++;
  a = b ^ (b >> 11);
  b = c + (c << 3);
  c = rotl(c, 24) + word;
  return <f64>(<i64>(word >> 11)) * 1.1102230246251565e-16;
}

/** Fills `UNIFORMS`, and returns how many there are. */
export function drawUniforms(): i32 {
  for (let i = 0; i < UNIFORM_COUNT; i++) store<f64>(i * 8, inline.always(uniform()), UNIFORMS);
  return UNIFORM_COUNT;
}

function refill(): void {
  let a0 = v128.load(STREAMS, 0);
  let a1 = v128.load(STREAMS, 16);
  let b0 = v128.load(STREAMS, 32);
  let b1 = v128.load(STREAMS, 48);
  let c0 = v128.load(STREAMS, 64);
  let c1 = v128.load(STREAMS, 80);
  let count = v128.load(STREAMS, 96);
  const one = v128.load(CONSTANTS);
  const rotate24 = v128.load(CONSTANTS, 16);
  for (let at = BUFFER; at < BUFFER + BUFFER_BYTES; at += 32) {
    const word0 = i64x2.add(i64x2.add(a0, count), b0);
    const word1 = i64x2.add(i64x2.add(a1, count), b1);
    count = i64x2.add(count, one);
    a0 = v128.xor(b0, i64x2.shr_u(b0, 11));
    a1 = v128.xor(b1, i64x2.shr_u(b1, 11));
    b0 = i64x2.add(c0, i64x2.shl(c0, 3));
    b1 = i64x2.add(c1, i64x2.shl(c1, 3));
    c0 = i64x2.add(i8x16.swizzle(c0, rotate24), word0);
    c1 = i64x2.add(i8x16.swizzle(c1, rotate24), word1);
    v128.store(at, word0, 0);
    v128.store(at, word1, 16);
  }
  v128.store(STREAMS, a0, 0);
  v128.store(STREAMS, a1, 16);
  v128.store(STREAMS, b0, 32);
  v128.store(STREAMS, b1, 48);
  v128.store(STREAMS, c0, 64);
  v128.store(STREAMS, c1, 80);
  v128.store(STREAMS, count, 96);
}

// A kernel keeps the cursor in a local between `open` and `close`, and inlines
// `advance`: a call in its loop would spill every vector register.

export function open(): usize {
  return cursor;
}

export function close(at: usize): void {
  cursor = at;
}

/** The address of the next 16 unused random bytes. */
export function advance(at: usize): usize {
  if (at + 16 < BUFFER + BUFFER_BYTES) return at + 16;
  inline.always(refill());
  return BUFFER;
}

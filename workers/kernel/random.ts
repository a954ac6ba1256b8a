// The random generator: SFC64, by Doty-Humphrey, as in NumPy. Dice and uniform numbers come from
// one stream.

/** The generator's words a, b and c, and its counter. */
export const STREAM = memory.data(32, 16);
/** The caller writes a cell's 256-bit key here before `seed`. */
export const KEY = memory.data(32, 16);

export const UNIFORM_COUNT = 128;
export const UNIFORMS = memory.data(UNIFORM_COUNT * 8, 16);

/**
 * Starts the stream for one chunk of trials. Each word of the state is a word of the key, offset by
 * the chunk's number and mixed by the SplitMix64 finalizer, so that adjacent chunks get unrelated
 * states.
 */
export function seed(chunk: f64): void {
  for (let word = 0; word < 24; word += 8) {
    let z = load<u64>(KEY + word) + <u64>(chunk * 3 + <f64>(word >> 3) + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    store<u64>(STREAM + word, z ^ (z >> 31));
  }
  store<u64>(STREAM, 1, 24);
}

// One step of the generator, in four parts: its output, and the new a, b and c. They are separate
// so that a loop can keep the state in locals.

export function wordOf(a: u64, b: u64, counter: u64): u64 {
  return a + b + counter;
}

export function nextA(b: u64): u64 {
  return b ^ (b >> 11);
}

export function nextB(c: u64): u64 {
  return c + (c << 3);
}

export function nextC(c: u64, word: u64): u64 {
  return rotl(c, 24) + word;
}

/** Uniform on [0, 1), with 53 bits. */
export function uniform(): f64 {
  const b = load<u64>(STREAM, 8);
  const c = load<u64>(STREAM, 16);
  const counter = load<u64>(STREAM, 24);
  const word = wordOf(load<u64>(STREAM), b, counter);
  store<u64>(STREAM, nextA(b));
  store<u64>(STREAM, nextB(c), 8);
  store<u64>(STREAM, nextC(c, word), 16);
  store<u64>(STREAM, counter + 1, 24);
  return <f64>(<i64>(word >> 11)) * 1.1102230246251565e-16;
}

/** Fills `UNIFORMS`, and returns how many there are. */
export function drawUniforms(): i32 {
  for (let i = 0; i < UNIFORM_COUNT; i++) store<f64>(i * 8, inline.always(uniform()), UNIFORMS);
  return UNIFORM_COUNT;
}

/** Fills some bytes, a multiple of eight, with random bits. */
export function drawBits(to: usize, bytes: i32): void {
  let a = load<u64>(STREAM, 0);
  let b = load<u64>(STREAM, 8);
  let c = load<u64>(STREAM, 16);
  let counter = load<u64>(STREAM, 24);
  for (const end = to + bytes; to < end; to += 8) {
    const word = wordOf(a, b, counter++);
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, word);
    store<u64>(to, word);
  }
  store<u64>(STREAM, a, 0);
  store<u64>(STREAM, b, 8);
  store<u64>(STREAM, c, 16);
  store<u64>(STREAM, counter, 24);
}

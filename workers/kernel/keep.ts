// Keeping the highest or lowest dice, by a partial insertion sort that runs on 16 trials at once.

/**
 * Moves each trial's `dice` highest dice, or lowest, to its first rows, and leaves the others in
 * the rows after. Blanks count as the worst either way. One pass finds up to four.
 */
export function moveToFront(at: usize, width: i32, rows: i32, dice: i32, lowest: bool): void {
  for (; dice > 0; dice -= 4, rows -= 4, at += 4 * width) {
    // With these as constants, the compiler keeps the dice in registers and drops what is unused.
    if (lowest) {
      if (dice === 1) inline.always(selectBest(at, width, rows, 1, true));
      else if (dice === 2) inline.always(selectBest(at, width, rows, 2, true));
      else if (dice === 3) inline.always(selectBest(at, width, rows, 3, true));
      else inline.always(selectBest(at, width, rows, 4, true));
    } else if (dice === 1) inline.always(selectBest(at, width, rows, 1, false));
    else if (dice === 2) inline.always(selectBest(at, width, rows, 2, false));
    else if (dice === 3) inline.always(selectBest(at, width, rows, 3, false));
    else inline.always(selectBest(at, width, rows, 4, false));
  }
}

/**
 * Makes the best die the greatest byte. Negating reverses the order of the faces, and leaves a
 * blank at 0.
 */
function inKeepOrder(dice: v128, lowest: bool): v128 {
  return lowest ? i8x16.neg(dice) : dice;
}

/**
 * Moves the `held` best dice to the first rows. They are held in order in registers, and each new
 * die passes down that line: each register keeps the better of two dice, and hands on the worse.
 */
function selectBest(at: usize, width: i32, rows: i32, held: i32, lowest: bool): void {
  for (let top = at; top < at + width; top += 16) {
    let first = i8x16.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    let row = top;
    const end = top + rows * width;
    do {
      const dice = inline.always(inKeepOrder(v128.load(row), lowest));
      let worse = i8x16.min_u(first, dice);
      first = i8x16.max_u(first, dice);
      if (held > 1) {
        const next = i8x16.min_u(second, worse);
        second = i8x16.max_u(second, worse);
        worse = next;
      }
      if (held > 2) {
        const next = i8x16.min_u(third, worse);
        third = i8x16.max_u(third, worse);
        worse = next;
      }
      if (held > 3) {
        const next = i8x16.min_u(fourth, worse);
        fourth = i8x16.max_u(fourth, worse);
        worse = next;
      }
      v128.store(row, inline.always(inKeepOrder(worse, lowest)));
      row += width;
    } while (row < end);
    v128.store(top, inline.always(inKeepOrder(first, lowest)));
    if (held > 1) v128.store(top + width, inline.always(inKeepOrder(second, lowest)));
    if (held > 2) v128.store(top + 2 * width, inline.always(inKeepOrder(third, lowest)));
    if (held > 3) v128.store(top + 3 * width, inline.always(inKeepOrder(fourth, lowest)));
  }
}

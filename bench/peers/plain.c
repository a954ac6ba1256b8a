// One trial at a time in C. Takes a workload's name and a count; prints its rate by CPU time, and its odds.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define INLINE static inline __attribute__((always_inline))

typedef struct { uint64_t a, b, c, counter; } Dice;

// SFC64, the generator that the product uses.
INLINE uint64_t draw(Dice *g) {
  uint64_t word = g->a + g->b + g->counter++;
  g->a = g->b ^ g->b >> 11;
  g->b = g->c + (g->c << 3);
  g->c = (g->c << 24 | g->c >> 40) + word;
  return word;
}

INLINE uint64_t below(Dice *g, unsigned sides) { return (unsigned __int128)draw(g) * sides >> 64; }
INLINE int roll(Dice *g, unsigned sides) { return (int)below(g, sides) + 1; }

INLINE int keep_best_of(Dice *g, int count, const int keep, const bool emphasis) {
  int kept[4] = {0}, total = 0;
  while (count--) {
    int face = roll(g, 10);
    if (emphasis && face == 1) face = roll(g, 10);
    int value = face;
    while (face == 10) value += face = roll(g, 10);
    for (int place = 0; place < keep; place++) {
      int held = kept[place];
      kept[place] = held > value ? held : value;
      value = held > value ? value : held;
    }
  }
  for (int place = 0; place < keep; place++) total += kept[place];
  return total;
}

INLINE int keep_best(Dice *g, int count, const int keep) { return keep_best_of(g, count, keep, false); }

// Wounds, days covered or burns.
static long wounds;

INLINE bool roll_keep(Dice *g) { return keep_best(g, 16, 4) >= 45; }

INLINE bool pool(Dice *g) {
  int hits = 0, ones = 0;
  for (int die = 0; die < 10; die++) {
    int face = roll(g, 10);
    hits += face >= 7;
    ones += face == 1;
  }
  return hits > ones;
}

INLINE bool three_d6(Dice *g) { return below(g, 6) + below(g, 6) + below(g, 6) + 3 <= 12; }

INLINE bool rokugan(Dice *g) {
  const uint64_t distracted = (uint64_t)(0.02 * 0x1p64);
  int helpers = 4;
  for (int actions = 6; actions > 0; actions--) {
    if (draw(g) < distracted) {
      int present = helpers + 1, hurt = keep_best(g, 3, 3) < 5 * present;
      while (helpers--) hurt += keep_best(g, 2, 2) < 5 * present;
      wounds += hurt * present;
      return false;
    }
    for (int waiting = helpers; waiting > 0; waiting--) {
      if (draw(g) >= distracted) continue;
      int present = 1 + helpers--;
      if (keep_best(g, 2, 2) < 5 * present) wounds += present;
      if (keep_best(g, 3 + present - 1, 3) >= 5 * present) continue;
      wounds += (present - 1) * (present - 1);
      return false;
    }
  }
  return keep_best(g, 5 + 2 * helpers, 3) >= 30;
}

// A working tended for a year by an order of 100, who come four times in five. Two givers renew it.
INLINE bool upkeep(Dice *g) {
  const uint64_t attends = (uint64_t)(0.8 * 0x1p64);
  int resting[7] = {0}, rested = 100, missed = 0;
  bool standing = false;
  for (int day = 0, weekday = 0; day < 366; day++, weekday = weekday == 6 ? 0 : weekday + 1) {
    rested += resting[weekday];
    int givers = 0;
    const int enough = standing ? 2 : 20;
    for (int called = rested < 20 ? rested : 20; called > 0 && givers < enough; called--) givers += draw(g) < attends;
    if (givers < 2) {
      givers = 0;
      standing = false;
    } else if (!standing) {
      int total = roll(g, 6) + roll(g, 6) + roll(g, 6);
      standing = total <= 16 && total <= 12 + (givers - 2) / 5;
    }
    resting[weekday] = givers;
    rested -= givers;
    missed += !standing;
  }
  wounds += 366 - missed;
  return missed == 0;
}

INLINE bool ability(Dice *g) {
  int a = roll(g, 6), b = roll(g, 6), c = roll(g, 6), d = roll(g, 6);
  int left = a < b ? a : b, right = c < d ? c : d;
  return a + b + c + d - (left < right ? left : right) >= 15;
}

INLINE bool emphasis(Dice *g) { return keep_best_of(g, 7, 4, true) >= 30; }

INLINE bool coven(Dice *g) {
  int wanted = 4;
  for (int verses = 5; verses > 0; verses--) {
    int face[3], ones = 0;
    for (int witch = 0; witch < 3; witch++) {
      face[witch] = roll(g, 8);
      ones += face[witch] == 1;
      wanted -= face[witch] > 6;
    }
    if (ones > 1) return false;
    if (face[0] == face[1] && face[1] == face[2]) wounds += roll(g, 4);
    if (wanted <= 0) return true;
  }
  return false;
}

#define WORKLOAD(trial)                                                       \
  __attribute__((noinline)) static long many_##trial(long trials) {           \
    Dice g = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 1}; \
    long successes = 0;                                                       \
    for (long i = 0; i < trials; i++) successes += trial(&g);                 \
    return successes;                                                         \
  }
WORKLOAD(roll_keep)
WORKLOAD(pool)
WORKLOAD(three_d6)
WORKLOAD(rokugan)
WORKLOAD(upkeep)
WORKLOAD(ability)
WORKLOAD(emphasis)
WORKLOAD(coven)

int main(int count, char **words) {
  const char *names[] = {"roll-keep", "pool", "3d6", "rokugan", "upkeep", "ability", "emphasis", "coven"};
  long (*workloads[])(long) = {many_roll_keep, many_pool, many_three_d6, many_rokugan,
                               many_upkeep, many_ability, many_emphasis, many_coven};
  for (int i = 0; count == 3 && i < 8; i++) {
    if (strcmp(words[1], names[i]) != 0) continue;
    long trials = atol(words[2]);
    clock_t started = clock();
    long successes = workloads[i](trials);
    double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
    // The wounds are printed so that the compiler must count them.
    printf("%f %f %ld\n", trials / seconds, (double)successes / trials, wounds);
    return 0;
  }
  return 2;
}

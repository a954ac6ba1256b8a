"""Whole arrays of trials in NumPy. Takes the same arguments, and prints the same, as plain.c."""
import sys
import time

import numpy as np

BATCH = 50_000
rng = np.random.default_rng(1)


def dice(count, trials, sides):
    return rng.integers(1, sides + 1, (count, trials), dtype=np.uint8)


def keep_best(count, keep, trials):
    values = dice(count, trials, 10).astype(np.int16)
    flat = values.reshape(-1)
    tens = np.flatnonzero(flat == 10)
    while tens.size:
        faces = dice(1, tens.size, 10)[0]
        flat[tens] += faces
        tens = tens[faces == 10]
    kept = np.zeros((keep, trials), np.int16)
    for value in values:
        for held in kept:
            lower = np.minimum(held, value)
            np.maximum(held, value, out=held)
            value = lower
    return kept.sum(axis=0)


def roll_keep(trials):
    return np.count_nonzero(keep_best(16, 4, trials) >= 45)


def pool(trials):
    faces = dice(10, trials, 10)
    return np.count_nonzero((faces >= 7).sum(axis=0, dtype=np.int8) > (faces == 1).sum(axis=0, dtype=np.int8))


def three_d6(trials):
    return np.count_nonzero(dice(3, trials, 6).sum(axis=0, dtype=np.uint8) <= 12)


def rokugan(trials):
    present = np.full(trials, 5, np.int8)  # 0 once the ritual has ended
    wounds = np.zeros(trials, np.int16)

    def broken(eligible):
        """The trials in which someone's attention breaks, grouped by how many are present."""
        all_broken = np.flatnonzero(eligible & (rng.random(trials, dtype=np.float32) < 0.02))
        return [(size, all_broken[present[all_broken] == size]) for size in range(1, 6)]

    for _ in range(6):
        for size, these in broken(present > 0):
            for willpower in [3] + [2] * (size - 1):
                wounds[these] += size * (keep_best(willpower, willpower, these.size) < 5 * size)
            present[these] = 0
        at_first = present.copy()
        for helper in range(1, 5):
            for size, these in broken((at_first > helper) & (present > 0)):
                wounds[these] += size * (keep_best(2, 2, these.size) < 5 * size)
                held = keep_best(2 + size, 3, these.size) >= 5 * size
                wounds[these[~held]] += (size - 1) ** 2
                present[these] = np.where(held, size - 1, 0)
    finishing = np.bincount(present, minlength=6)
    return sum(np.count_nonzero(keep_best(3 + 2 * size, 3, finishing[size]) >= 30) for size in range(1, 6))


workload = {"roll-keep": roll_keep, "pool": pool, "3d6": three_d6, "rokugan": rokugan}[sys.argv[1]]
total = int(sys.argv[2])
started = time.process_time()
successes = sum(workload(min(BATCH, total - done)) for done in range(0, total, BATCH))
print(total / (time.process_time() - started), successes / total)

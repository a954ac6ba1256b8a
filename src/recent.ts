/**
 * A least-recently-used cache on a Map, which keeps its keys in order of insertion. Gives the value
 * under `key`, calling `make` if there is none, and evicts the oldest entry once there are more
 * than `most`.
 */
export function recent<T>(kept: Map<string, T>, most: number, key: string, make: () => T): T {
  const value = kept.get(key) ?? make();
  kept.delete(key);
  if (kept.set(key, value).size > most) kept.delete([...kept.keys()][0]);
  return value;
}

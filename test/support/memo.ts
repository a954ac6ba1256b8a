/** `make`, but called only once for the same arguments, as JSON. Callers share its result, so must not change it. */
export function memoized(make) {
  const known = new Map();
  return (...asked) => {
    const key = JSON.stringify(asked);
    if (!known.has(key)) known.set(key, make(...asked));
    return known.get(key);
  };
}

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Link } from "../../scenario/link/index.js";
import { keyOf } from "../../scenario/link/situation.js";
import { ask } from "../work/client.js";
import type { RulesState } from "../work/use-rules.js";

/** Milliseconds without a first figure before the page says why, and before it gives up unless it is told to go on. */
const TO_EXPLAIN = 3000;
const TO_STOP = 20_000;

/**
 * Explains why the odds are slow to come, and at length stops the work. It is on the page only
 * until there is a first figure.
 */
export function Slow({
  link,
  waiting,
  rules,
}: {
  link: Link;
  waiting: boolean;
  rules: RulesState;
}): JSX.Element | null {
  const key = keyOf(link);
  const [found, setFound] = useState({ key: "", why: "" });
  const [gaveUp, setGaveUp] = useState("");
  useEffect(() => {
    if (!waiting) return;
    const controller = new AbortController();
    const explain = (): void => {
      setFound((now) => (now.key === key ? now : { key, why: "" }));
      const place = { lane: "form", signal: controller.signal } as const;
      ask("slowness", link, {}, place, (why) => setFound({ key, why })).catch(() => {});
    };
    const giveUp = (): void => {
      setGaveUp(key);
      if (gaveUp !== key) rules.halt();
    };
    const timers = [setTimeout(explain, TO_EXPLAIN), setTimeout(giveUp, TO_STOP)];
    return () => {
      timers.forEach(clearTimeout);
      controller.abort();
    };
  }, [key, waiting]);
  if (found.key !== key || !(waiting || rules.goOn)) return null;
  return (
    <p class="remark slow" role="status">
      <b>These rules are slow.</b> {found.why}
    </p>
  );
}

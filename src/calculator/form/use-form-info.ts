import { useMemo } from "preact/hooks";
import type { FormInfo } from "../../analysis/interactive/form-info.js";
import type { Link } from "../../scenario/link/index.js";
import { givenOrDefault, keyOf, unconditional } from "../../scenario/link/situation.js";
import { ask } from "../work/client.js";
import { useWork, type WorkState } from "../work/use-work.js";

const UNKNOWN: FormInfo = {
  params: {},
  idle: new Map(),
  implied: new Map(),
  funding: new Map(),
  rolling: [],
};

/**
 * What the form shows of a link. The values that are set change at once. The rest, such as what is
 * illegal, needs the rules to be run, and is that of the previous link until a worker has answered.
 */
export function useFormInfo(shown: Link): [FormInfo, WorkState<FormInfo>] {
  const link = unconditional(shown);
  const key = keyOf(link);
  const work = useWork<FormInfo>(key, (signal, show) =>
    ask("formInfo", link, {}, { lane: "form", signal }, show),
  );
  const { value = UNKNOWN, stale } = work;
  const info = useMemo(() => {
    if (!stale) return value;
    const params = Object.entries(givenOrDefault(link.system, link.set)).map(([name, now]) => [
      name,
      link.system.parameters[name].unset === "auto" && !(name in link.set)
        ? (value.params[name] ?? now)
        : now,
    ]);
    return { ...value, params: Object.fromEntries(params) };
  }, [key, link.system, value, stale]);
  return [info, work];
}

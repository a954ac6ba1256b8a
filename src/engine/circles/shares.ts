// Each person's shares of a system's tallies, such as the wounds that they take, as measures of their own.
// A seat is a person's number in the circle, with 0 for the leader.
import type { System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { anyShareOf, shareOf } from "../../systems/party.js";
import { trustedIf } from "../../systems/trust.js";

/** The tally or the event that holds one of a party's `shares` for one seat. */
export function measureOfShare({ party }: System, share: string, seat: number): string {
  const tally = party?.chanceOfAny?.[share];
  return tally ? anyShareOf(tally, seat) : shareOf(share, seat);
}

/** A copy of the system with a measure for each share of each named person. The leader is first. */
export function withShareMeasures(system: System, names: string[]): System {
  const [tallies, events] = [{ ...system.tallies }, { ...system.events }];
  for (const share of system.party?.shares ?? [])
    for (const seat of names.keys()) {
      const name = measureOfShare(system, share, seat);
      if (system.party?.chanceOfAny?.[share]) events[name] = { label: share };
      else tallies[name] = tallies[share];
    }
  const derive: System["derive"] = (p, rules) =>
    ({ ...system.derive?.(p, rules), names, scoresPeople: true }) as unknown as Params;
  return trustedIf(system, { ...system, events, tallies, derive });
}

import { type Band, bandsOf } from "../analysis/distribution.js";
import type { Spread } from "../analysis/figures.js";
import { fixed, shown, supportedDecimals } from "../analysis/rounding.js";
import { wilson } from "../engine/intervals.js";
import type { Quantity } from "../result.js";

const CHANCE: Quantity = { name: "chance", kind: "event", label: "Chance" };

export interface DistributionRow extends Band {
  label: string;
  exactlyText: string;
  atLeastText: string;
}

/** A tally's distribution in bands, with their wording. */
export function distributionRows({ distribution, least, trials }: Spread): DistributionRow[] {
  const bands = bandsOf(distribution);
  const widest = trials ? supportedDecimals(wilson(trials / 2, trials), CHANCE) : 2;
  const text = (value: number, certain?: true): string =>
    shown(
      {
        ...(trials
          ? wilson(Math.round(value * trials), trials)
          : { value, low: value, high: value }),
        certain,
      },
      CHANCE,
      Math.max(0, Math.min(2, widest)),
    );
  return bands.map((band, index) => {
    const [from, to] = [band.from, band.to].map((value) => fixed(value, 0));
    const run = index === bands.length - 1 ? `${from}+` : `${from} to ${to}`;
    // A value below the lowest one listed may yet be possible.
    const sure = index === 0 && band.from === least;
    return {
      ...band,
      label: from === to ? from : run,
      exactlyText: text(band.exactly),
      atLeastText: sure ? text(1, true) : text(band.atLeast),
    };
  });
}

// One trial at a time in JavaScript, with Math.random or with @dice-roller/rpg-dice-roller.
// Usage: javascript.js plain|library WORKLOAD TRIALS. Prints the same as plain.c.
const [dice, workload, count] = process.argv.slice(2);

function plainDice() {
  const roll = (sides) => 1 + Math.floor(Math.random() * sides);
  const kept = new Int32Array(4);
  return {
    keepBest(rolled, keep) {
      kept.fill(0);
      for (let die = 0; die < rolled; die++) {
        let value = 0;
        do value += roll(10);
        while (value % 10 === 0);
        for (let place = 0; place < keep; place++) {
          const held = kept[place];
          kept[place] = Math.max(held, value);
          value = Math.min(held, value);
        }
      }
      return kept[0] + kept[1] + kept[2] + kept[3];
    },
    netHits() {
      let net = 0;
      for (let die = 0; die < 10; die++) {
        const face = roll(10);
        net += (face >= 7) - (face === 1);
      }
      return net;
    },
    threeD6: () => roll(6) + roll(6) + roll(6),
  };
}

async function libraryDice() {
  const { Parser } = await import("@dice-roller/rpg-dice-roller");
  const parsed = new Map();
  const total = (notation) => {
    if (!parsed.has(notation)) parsed.set(notation, Parser.parse(notation)[0]);
    return parsed.get(notation).roll().value;
  };
  return {
    keepBest: (rolled, keep) => total(`${rolled}d10!!kh${keep}`),
    netHits: () => total("10d10>=7f=1"),
    threeD6: () => total("3d6"),
  };
}

const { keepBest, netHits, threeD6 } = dice === "plain" ? plainDice() : await libraryDice();
let wounds = 0;

function rokugan() {
  let present = 5;
  for (let action = 0; action < 6; action++) {
    if (Math.random() < 0.02) {
      if (keepBest(3, 3) < 5 * present) wounds += present;
      for (let helper = 1; helper < present; helper++)
        if (keepBest(2, 2) < 5 * present) wounds += present;
      return false;
    }
    for (let waiting = present - 1; waiting > 0; waiting--) {
      if (Math.random() >= 0.02) continue;
      const tn = 5 * present;
      if (keepBest(2, 2) < tn) wounds += present;
      present--;
      if (keepBest(3 + present, 3) >= tn) continue;
      wounds += present * present;
      return false;
    }
  }
  return keepBest(3 + 2 * present, 3) >= 30;
}

const trial = {
  "roll-keep": () => keepBest(16, 4) >= 45,
  pool: () => netHits() > 0,
  "3d6": () => threeD6() <= 12,
  rokugan,
}[workload];
const trials = Number(count);
const before = process.cpuUsage();
let successes = 0;
for (let done = 0; done < trials; done++) if (trial()) successes++;
const { user, system } = process.cpuUsage(before);
console.log((trials * 1e6) / (user + system), successes / trials, wounds);

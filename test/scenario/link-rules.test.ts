import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { builtInSystems } from "../../src/language/built-in.js";
import { compileRules } from "../../src/language/index.js";
import { writeLink, writeMarkedLink } from "../../src/scenario/link/index.js";
import { readLink } from "../../src/scenario/link/read.js";
import { paramsOf } from "../support/arbitrary.js";

const compiled = (name, text) => compileRules(text, { name });
const read = (fragment) => readLink(fragment, builtInSystems, compiled);
const unread = (fragment) => readLink(fragment, builtInSystems);
const plainly = ({ system, pinRules, ...rest }) => ({
  ...rest,
  system: system.name,
  pinRules: pinRules && { ...pinRules, system: pinRules.system.name },
});

// Their names are also keys of a link.
const HEAD =
  "given start = 1\ngiven v = 5%\ngiven pin = false\ngiven system = 1.5\nadd d6 to total\n";
const rules = fc
  .string({ unit: "grapheme", maxLength: 200, size: "max" })
  .map((comment) => `${HEAD}#${comment.replace(/[\r\n\u0085\u2028\u2029]/g, "")}`)
  .map((text) => ({ system: compiled("coven", text), text }));
const links = fc.tuple(rules, rules, fc.nat(2)).chain(([now, other, pinned]) =>
  fc.tuple(paramsOf(now.system), paramsOf(now.system)).map(([set, pin]) => ({
    ...now,
    set,
    view: { x: "start" },
    settings: { seed: 3 },
    ...(pinned > 0 && { pin, pinRules: pinned > 1 ? other : now }),
  })),
);

test("the links of 0.2.0 open whole", () => {
  const stored = JSON.parse(readFileSync("test/fixtures/0.2.0/links.json", "utf8"));
  expect(stored.length).toBeGreaterThan(2);
  for (const { fragment, link } of stored) {
    const reading = read(fragment);
    expect(reading.problems).toEqual([]);
    expect(plainly(reading.link)).toEqual(link);
  }
});

test("a link with rules reads back the same, also after a visit to a page that has not compiled them", () => {
  const property = fc.property(links, (link) => {
    const { hash } = new URL(`https://example.org/#${writeMarkedLink(link)}`);
    expect(read(hash)).toEqual({ link, problems: [] });
    expect(read(writeLink(unread(hash).link))).toEqual({ link, problems: [] });
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test("wherever it is cut it says so, and has all of its rules or none", () => {
  const property = fc.property(links, fc.nat(), (link, place) => {
    const text = writeMarkedLink(link);
    const cut = unread(text.slice(0, 9 + (place % (text.length - 9))));
    expect(cut.problems[0]).toMatch(/cut short/);
    expect([link.text, "", undefined]).toContain(cut.link.text);
  });
  fc.assert(property, { seed: 8, numRuns: 150 });
});

const packed = (bytes) => `rules.packed=${deflateRawSync(bytes).toString("base64url")}`;

test.each([
  ["rules past the limit", packed("#".repeat(5e7)), /limit is 64 kB/],
  ["rules that are no text", packed(Buffer.from([255, 254, 0])), /damaged/],
  ["half of some rules", packed(HEAD).slice(0, -20), /damaged/],
  ["rules that are not packed", "rules.packed=4d6 + *", /damaged/],
  ["a rule that there is not", "system=pool&rule.hit=1", /Did you mean hits/],
  ["a formula past the limit", `system=pool&rule.hits=${"1".repeat(1001)}`, /at most 1,000/],
  ["thousands of keys", `rules.text=d6${"&rule.a=1".repeat(5000)}`, /longer than 32768/],
])("a link with %s says so", (_, fragment, message) => {
  const { link, problems } = unread(fragment);
  expect(problems).toEqual([expect.stringMatching(message)]);
  expect(link.text || link.formulas).toBeFalsy();
});

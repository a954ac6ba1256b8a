import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { builtInSystems, compileRules, scenarioSchema } from "ritual-odds";
import { expect, test } from "vitest";
import manifest from "../package.json";
import { CLI } from "./support/command.js";
import { inProcessSandbox } from "./support/in-process.js";

const { cli, node, path, write } = inProcessSandbox();
const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs", { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name.replaceAll("\\", "/")}`),
];
mkdirSync(path("node_modules"));
symlinkSync(resolve("."), path("node_modules/ritual-odds"), "junction");
symlinkSync(resolve("examples"), path("examples"), "junction");

function blocksOf(page) {
  const fences = readFileSync(page, "utf8").matchAll(/^```(\w*) ?(\S*)\n(.*?)^```$/gms);
  return [...fences].map(([, language, name, text]) => ({ language, name, text }));
}

/** Commands that take no flag for the number of trials, and those that read a stored result. */
const WITHOUT_TRIALS = /^ritual-odds (calculator|diff|explain|rules|\w+ \w+\.json)\b/;

/**
 * Runs one line of a shell block, and returns what it printed.
 * Unless the page quotes that output, few trials are enough to show that the command works.
 */
async function perform(line, { quoted = false } = {}) {
  const [program, ...rest] = line.replace(/ +# .*/, "").split(" ");
  if (program === "npm") {
    expect(manifest.scripts).toHaveProperty([rest.at(-1)]);
    return "";
  }
  const flags = quoted || WITHOUT_TRIALS.test(line) ? "" : " --trials 1000";
  const command = rest.join(" ") + flags;
  const { code, out, err } = await (program === "node" ? node(...rest) : cli(command));
  expect(code, `${line}\n${err}`).toBe(0);
  return out;
}

// A named block is a file, a shell block is run, and a text block is part of what the last command printed.
test.each(pages.filter((page) => blocksOf(page).some(({ language }) => language === "sh")))(
  "the commands in %s work",
  async (page) => {
    const blocks = blocksOf(page);
    let printed = "";
    for (const [index, { language, name, text }] of blocks.entries()) {
      if (name) write(name, text);
      else if (language === "text") expect(printed).toContain(text);
      else if (language === "sh") {
        const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
        for (const line of lines) {
          const quoted = line === lines.at(-1) && blocks[index + 1]?.language === "text";
          printed = await perform(line, { quoted });
        }
      }
    }
  },
);

test("the rule files in the reference compile", () => {
  const files = blocksOf("docs/reference.md").filter(({ language }) => language === "rules");
  for (const { text } of files) expect(compileRules(text).outcomes).not.toEqual({});
});

test.each(builtInSystems.map(({ name }) => name))(
  "the reference names each step of %s",
  async (name) => {
    const { out } = await cli(`rules ${name} --format rules`);
    const reference = readFileSync("docs/reference.md", "utf8");
    for (const [, step] of out.matchAll(/^step (.*):/gm))
      expect(reference).toContain(`\`${step}\``);
  },
);

test("the commands at the top of the help work", async () => {
  const commands = (await cli("--help")).out.split("\n\n")[1].match(/ritual-odds .*/g);
  expect(commands).toHaveLength(5);
  for (const command of commands) await perform(command);
});

test("the command, the lock file and the changelog agree on the version", async () => {
  const lock = JSON.parse(readFileSync("package-lock.json", "utf8"));
  expect((await cli("--version")).out).toBe(`${manifest.version}\n`);
  expect([lock.version, lock.packages[""].version]).toEqual([manifest.version, manifest.version]);
  expect(readFileSync("CHANGELOG.md", "utf8")).toContain(`\n## ${manifest.version} (`);
});

/** A page's headings, as GitHub names them in a link. */
function anchorsOf(page) {
  const prose = readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");
  return [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(pages)("the links in %s lead somewhere", (page) => {
  const targets = [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)];
  const broken = targets.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README's table lists every page of the manual once", () => {
  const rows = readFileSync("README.md", "utf8").matchAll(/^\|[^|]*\| \[.*?\]\((docs\/.*?)\)/gm);
  expect([...rows].map(([, page]) => page).sort()).toEqual(
    pages.filter((page) => page.startsWith("docs/")).sort(),
  );
});

test.each([
  ["given helpers = 4, 3, 2", /the end of the line should come here/],
  ["queue = list(31)\nadd queue[1] to spells", /30/],
  ["add log(4) to size", /no function "log"/],
  ["define f(n) = f(n - 1)\nadd f(1) to sum", /cannot use itself/],
  ["given tn = none\nend done", /a plain value is needed/],
])("a rule file cannot say %j, as the page on plug-ins claims", (text, why) => {
  expect(() => compileRules(text)).toThrow(why);
});

test("the guide's plug-in is under 40 lines", () => {
  expect(blocksOf("docs/programmers/plugins.md")[0].text.split("\n").length).toBeLessThan(40);
});

test("the schema is up to date: run `npm run schema`", () => {
  expect(JSON.parse(readFileSync("scenario.schema.json", "utf8"))).toEqual(
    scenarioSchema(builtInSystems),
  );
});

test("no example has a sign that Windows would take for a redirection", async () => {
  const helps = [];
  for (const verb of ["solve", "tune", "best"]) helps.push((await node(CLI, verb, "--help")).out);
  helps.push((await cli("--help")).out);
  const commands = pages.flatMap(blocksOf).filter(({ language }) => language === "sh");
  const unspaced = [...helps, ...commands.map(({ text }) => text)].flatMap(
    (text) => text.match(/(?<=\s)(["'])[^\s"']*[<>][^\s"']*\1/g) ?? [],
  );
  expect(unspaced).toEqual([]);
});

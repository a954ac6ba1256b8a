import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A comment with the licences of the packages among a bundle's inputs, which ask to travel with their code. */
export function licenceComment(inputs) {
  const folders = new Set(
    Object.keys(inputs).flatMap(
      (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
    ),
  );
  const notices = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) =>
          `${folder.split("node_modules/").pop()}\n${readFileSync(join(folder, name), "utf8").trim()}`,
      ),
  );
  return notices.length > 0 ? `\n/*\n${notices.join("\n\n").replace(/\*\/|<\/?/g, "")}\n*/\n` : "";
}

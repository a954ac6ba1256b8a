import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";

const MARKER = ".needs-repair";

/**
 * For `npm install -g <git URL>`, npm prepares a temporary clone with -g still in force. That
 * replaces the package's new folder, and the dependencies already in it, with a link to the clone,
 * which is then deleted. `prepare` runs twice: the first run takes the link away, and the second
 * has `install` put the dependencies back.
 */
export function repairGlobalGitInstall(install) {
  const { npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
  if (global !== "true" || !prefix || !basename(process.cwd()).startsWith("git-clone")) return;
  const target = join(
    prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    "ritual-odds",
  );
  if (existsSync(MARKER)) {
    for (const name of ["package.json", "package-lock.json"])
      copyFileSync(name, join(target, name));
    install("ci --omit=dev", target);
    unlinkSync(join(target, "package-lock.json"));
  } else if (
    lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink() &&
    realpathSync(target) === realpathSync(".")
  ) {
    unlinkSync(target);
    mkdirSync(target);
    writeFileSync(MARKER, "");
  }
}

import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

/**
 * For `npm install -g <git URL>`, npm prepares a temporary clone with -g still in force. That puts
 * a link to the clone where the package belongs, and the package is then unpacked through the link
 * and deleted with the clone. This turns that link back into the empty folder that npm had made.
 */
export function undoLinkToClone() {
  const { npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
  if (global !== "true" || !prefix || !basename(process.cwd()).startsWith("git-clone")) return;
  const target = join(
    prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    "ritual-odds",
  );
  if (!lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(target) !== realpathSync(".")) return;
  unlinkSync(target);
  mkdirSync(target);
}

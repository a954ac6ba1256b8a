// A system holds functions, so it cannot be sent to a worker. The worker is told where to find it instead.
import { fileOf } from "#threads";
import { isBuiltIn } from "../../language/built-in.js";
import { type Recipe, rebuild, recipeOf } from "../../language/index.js";
import type { System } from "../../systems/definition.js";
import type { SystemSource } from "./job.js";

/** The name of the system that a recipe starts from, if it starts from one. */
function rootOf(recipe: Recipe | string | undefined): string | undefined {
  if (typeof recipe !== "object") return recipe;
  return recipe.kind === "roll" ? undefined : rootOf(recipe.base);
}

/**
 * Where a worker can find this system, or nothing if it cannot. A name alone is not enough, as a
 * program may define its own system with a built-in one's name. `known` are the systems that a recipe may start from.
 */
export async function sourceOf(
  system: System,
  plugins: string[],
  known: readonly System[],
): Promise<SystemSource | undefined> {
  const { name } = system;
  if (isBuiltIn(system)) return { name };
  const file = await fileOf(system, plugins);
  if (file) return { name, file };
  const recipe = recipeOf(system);
  if (!recipe) return undefined;
  const start = rootOf(recipe);
  if (start === undefined) return { name, recipe };
  const root = known.find((each) => each.name === start && !recipeOf(each));
  if (!root || rebuild(recipe, [root]) !== system) return undefined;
  const source = await sourceOf(root, plugins, []);
  return source && { name, file: source.file, recipe };
}

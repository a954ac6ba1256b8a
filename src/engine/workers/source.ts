import { fileOf } from "#threads";
import { type Recipe, rebuild, recipeOf } from "../../language/index.js";
import type { System } from "../../systems/definition.js";
import { isBuiltIn } from "../../systems/index.js";
import type { SystemSource } from "./job.js";

/** The name of the system that a recipe starts from, if it starts from one. */
function rootOf(recipe: Recipe | string | undefined): string | undefined {
  if (typeof recipe !== "object") return recipe;
  return recipe.kind === "roll" ? undefined : rootOf(recipe.base);
}

/**
 * How a worker can come by this very system, if it can. A worker could have another of the same
 * name, so a name alone is not enough. `known` are the systems that a recipe may start from.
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

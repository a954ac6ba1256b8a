/** A stored result has no tag. Its kind shows in the field that its command adds to plain odds. */
const COMMAND_FIELDS = {
  solve: "search",
  sensitivity: "sensitivity",
  tune: "tuning",
  best: "best",
} as const;

export type Kind = "odds" | keyof typeof COMMAND_FIELDS;

/** Which command made a result. */
export function kindOf(result: object): Kind {
  const kinds = Object.keys(COMMAND_FIELDS) as (keyof typeof COMMAND_FIELDS)[];
  return kinds.find((kind) => result[COMMAND_FIELDS[kind] as keyof object] !== undefined) ?? "odds";
}

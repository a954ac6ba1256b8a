// The types that pass between a game with choices and the engine that finds its best play. A card is a
// short list of rules of thumb for one choice: each line tests some features, and then names a move.

/** One point at which the players choose. */
export interface Decision<State> {
  state: State;
  /** The index of the option that they take, and the mean of their goal after each option. */
  option: number;
  worths: number[];
}

/** How things stand at a decision, in the author's names. */
export interface ChoiceView {
  choice: string;
  fields: [name: string, value: string][];
  options: string[];
}

/** Something that the players can see as they choose, with its value at each of some decisions, or NaN. */
export interface Feature {
  name: string;
  /** Whether a habit can use its name. */
  isFormula: boolean;
  isTruth: boolean;
  /** If it is a text: the one that each value stands for. */
  texts: string[] | undefined;
  values: Float64Array;
}

/** A way to choose, such as "true" or "the highest die", with the index of the option that it takes at each of some decisions. */
export interface CardMove {
  words: string;
  formula: string | undefined;
  /** Whether it is one option, and not worked out from how things stand. */
  isPlain: boolean;
  options: Int32Array;
}

/** What a card for one choice can be made of. */
export interface Vocabulary {
  features: Feature[];
  moves: CardMove[];
  /** Whether an option has the same name wherever it is offered, unlike some dice or a person. */
  hasNamedOptions: boolean;
}

// Rules of the user's own in a link: `rules.text=4d6kh3`, or for a longer text `rules.packed=…`.
import { deflateSync, Inflate } from "fflate";
import { InputError } from "../../errors.js";
import { MOST_BYTES, sourceOf } from "../../language/source.js";
import type { System } from "../../systems/definition.js";
import type { Formulas } from "../rulebook.js";

/** The rules that a situation is under. */
export interface LinkRules {
  /**
   * A built-in system, or the one that `text` compiles to. `formulas` have not been applied to it.
   * A text that is an edit of a game's keeps that game's name.
   */
  system: System;
  /** A rule file's text, or rolls, one to a line. */
  text?: string;
  /** The named rules that are replaced. */
  formulas?: Formulas;
}

export type Pair = [key: string, text: string];

/**
 * A text up to this long is left readable. A longer one is packed: raw DEFLATE, in URL-safe base
 * 64.
 */
const LONGEST_PLAIN = 120;
export const LONGEST_FORMULA = 1000;
/**
 * Bytes are inflated this many at a time, so that it can stop at the limit: each can become a
 * thousand.
 */
const CHUNK = 512;

/** As `pin.rules.text`, it says that the pin is under a game's written rules, where the link has edited ones. */
export const AS_WRITTEN = "";

/** A link with another text, or with none. What is pinned stays under the rules that it had. */
export function withText<Link extends LinkRules & { pin?: object; pinRules?: LinkRules }>(
  link: Link,
  text: string | undefined,
): Link {
  const { system, pin, pinRules = pin && { system, text: link.text } } = link;
  return { ...link, text, pinRules };
}

/** Whether there is anything in them that a user wrote. */
export function hasUserRules({ text, formulas = {} }: LinkRules): boolean {
  return text !== undefined || Object.keys(formulas).length > 0;
}

/** Whether the players have something to choose. An outline shows it too. */
export function hasChoices({ namedRules = {} }: System): boolean {
  return Object.values(namedRules).some(({ isChoice }) => isChoice);
}

/**
 * A placeholder for the system of a text that has not been compiled. It has no title, and no
 * parameters.
 */
export function uncompiled(name: string): System {
  return { name, title: "", parameters: {}, outcomes: {}, turn: () => undefined };
}

export function isCompiled({ title }: System): boolean {
  return title !== "";
}

function packed(text: string): string {
  const bytes = deflateSync(new TextEncoder().encode(text), { level: 9 });
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpacked(code: string): string {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  const inflate = new Inflate((bytes, last) => {
    text += decoder.decode(bytes, { stream: !last });
  });
  try {
    const base64 = code.replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    for (let at = 0; at < bytes.length && text.length <= MOST_BYTES; at += CHUNK)
      inflate.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
  } catch {
    throw new InputError("the rules in it are damaged");
  }
  return text;
}

/** The last text that was packed, for each prefix. A link is written several times at each tap. */
const lastWritten = new Map<string, [text: string, pair: Pair]>();

export function textPair(text: string, prefix: string): Pair {
  if (text.length <= LONGEST_PLAIN) return [`${prefix}rules.text`, text];
  const [before, pair] = lastWritten.get(prefix) ?? [];
  if (before === text && pair) return pair;
  const made: Pair = [`${prefix}rules.packed`, packed(text)];
  lastWritten.set(prefix, [text, made]);
  return made;
}

export function isTextKey(key: string): boolean {
  return /^(pin\.)?rules\.(text|packed)$/.test(key);
}

export function isFormulaKey(key: string): boolean {
  return /^(pin\.)?rule\./.test(key);
}

export function textOfPair([key, value]: Pair): string {
  return sourceOf(key.endsWith(".packed") ? unpacked(value) : value, "the text of its rules").text;
}

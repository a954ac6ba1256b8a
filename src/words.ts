// Small helpers for the English in messages and reports.

/** A number with commas between its thousands. Intl would add 10 ms to start-up. */
export function grouped(value: number | string): string {
  return String(value).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 die", "1,200 dice". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c". */
export function listed(items: readonly string[], word = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

/** A user's text inside a message: quoted, on one line, and cut short if it is long. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 48 ? `${text.slice(0, 45)}...` : text);
}

/** With a capital first letter, unless it starts with dice notation such as "d8". */
export function capitalised(text: string): string {
  return /^d\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

const INITIALS = /\b(tn|dc|ac|hp|xp|qp)\b/g;

/** A name as a heading: "willpower-tn" is "Willpower TN". */
export function nameInWords(name: string): string {
  return capitalised(name.replaceAll("-", " ").replace(INITIALS, (word) => word.toUpperCase()));
}

/** "+3", "−3" or nothing, to follow a roll. */
export function signed(bonus: number): string {
  if (bonus === 0) return "";
  return bonus > 0 ? `+${bonus}` : `−${-bonus}`;
}

/** Invisible characters that come with pasted text: zero-width spaces and marks of direction. */
export const INVISIBLE = /[\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069]/g;

/**
 * Removes those characters, up to the first letter that is not Latin, since other scripts may need
 * them.
 */
export function withoutInvisible(text: string): string {
  const script = text.search(/(?!\p{Script=Latin})\p{L}/u);
  const end = script < 0 ? text.length : script;
  return text.slice(0, end).replace(INVISIBLE, "") + text.slice(end);
}

/** A title or a name, with no line break or control character left to disturb a format. */
export function oneLine(text: string): string {
  return withoutInvisible(text)
    .replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, " ")
    .trim()
    .normalize();
}

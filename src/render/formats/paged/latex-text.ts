// Escapes text for LaTeX, so that it prints as it was typed and can never run as a command.

const COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\textquotedbl{}",
  "`": "\\textasciigrave{}",
  "−": "$-$",
  "≥": "$\\geq$",
  "≤": "$\\leq$",
  "≈": "$\\approx$",
};

/**
 * LaTeX's command for each combining accent: first those that go above a letter, then those below.
 */
const ABOVE: Record<string, string> = {
  "\u0300": "`",
  "\u0301": "'",
  "\u0302": "^",
  "\u0303": "~",
  "\u0304": "=",
  "\u0306": "u",
  "\u0307": ".",
  "\u0308": '"',
  "\u030a": "r",
  "\u030b": "H",
  "\u030c": "v",
};
const BELOW: Record<string, string> = {
  "\u0323": "d",
  "\u0327": "c",
  "\u0328": "k",
  "\u0331": "b",
};

/** A character that pdfLaTeX cannot read as it stands. */
const UNSUPPORTED = /[^\n -ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™←↑→↓]/u;

/** Spells a letter such as Ḥ or ễ with accent commands, if LaTeX has them. */
function spelt(letter: string): string {
  const [base, ...marks] = letter.normalize("NFD");
  const [above, below] = [ABOVE, BELOW].map((kind) => marks.flatMap((mark) => kind[mark] ?? []));
  if (
    !UNSUPPORTED.test(letter) ||
    UNSUPPORTED.test(base) ||
    above.length + below.length < marks.length
  )
    return letter;
  const bare = above.length > 0 && /[ij]/.test(base) ? `\\${base}` : base;
  return [...above, ...below].reduce((inner, accent) => `\\${accent}{${inner}}`, bare);
}

export function escapeLatex(text: string): string {
  return text
    .replace(/[\\~^<>|"`−≥≤≈]|([{}$&#_%])|([[\]*]|([-',])(?=\3))/g, (match, special, grouped) => {
      if (special) return `\\${match}`;
      // Braces keep "[" and "*" from joining the "\\" before them, and "--" from becoming a dash.
      return grouped ? `{${match}}{}` : COMMANDS[match];
    })
    .replace(/\p{L}\p{M}+|[^\P{L}a-zA-Z]/gu, spelt);
}

/** Whether escaped text still has characters that only LuaLaTeX and XeLaTeX can read. */
export function needsUnicode(latex: string): boolean {
  return UNSUPPORTED.test(latex);
}

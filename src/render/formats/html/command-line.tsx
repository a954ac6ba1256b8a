import type { JSX } from "preact";

/**
 * Shows a command. It wraps between its flags, where a browser would also break it after a "--".
 */
export function CommandLine({ command }: { command: string }): JSX.Element {
  const flags = command
    .split(/ (?=--)/)
    .map((flag) => <span style={{ display: "inline-block" }}>{flag}</span>);
  return <pre>{flags.flatMap((flag, index) => (index > 0 ? [" ", flag] : [flag]))}</pre>;
}

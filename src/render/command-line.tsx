import type { JSX } from "preact";

/** A command, which wraps between its flags and never after a "--". */
export function CommandLine({ command }: { command: string }): JSX.Element {
  const flags = command
    .split(/ (?=--)/)
    .map((flag) => <span style={{ display: "inline-block" }}>{flag}</span>);
  return <pre>{flags.flatMap((flag, index) => (index > 0 ? [" ", flag] : [flag]))}</pre>;
}

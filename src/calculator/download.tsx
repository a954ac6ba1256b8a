import type { JSX } from "preact";

interface DownloadProps {
  label: string;
  name: string;
  type: string;
  /** Makes the file's text. Without it the button is off. */
  text?: () => string;
}

export function Download({ label, name, type, text }: DownloadProps): JSX.Element {
  const save = (): void => {
    const href = URL.createObjectURL(new Blob([text?.() ?? ""], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <button type="button" disabled={!text} onClick={save}>
      {label}
    </button>
  );
}

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../../render/browser/save-file.js";

interface DownloadProps {
  label: string;
  name: string;
  type: string;
  /** Whether the work that the file comes from is unfinished. A press then waits for it. */
  busy: boolean;
  /** Makes the file's text, if there is anything to save. */
  text?: () => string | Promise<string>;
}

export function Download({ label, name, type, busy, text }: DownloadProps): JSX.Element {
  const [wanted, setWanted] = useState(false);
  useEffect(() => {
    if (!wanted || busy) return;
    setWanted(false);
    if (text) void Promise.resolve(text()).then((content) => saveFile(name, type, content));
  }, [wanted, busy]);
  return (
    <button
      type="button"
      class={wanted && busy ? "pending" : undefined}
      disabled={!busy && !text}
      onClick={() => setWanted(true)}
    >
      {label}
    </button>
  );
}

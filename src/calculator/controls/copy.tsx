import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { copyAndAnnounce, copyPicture, copyTable } from "../../render/browser/copy.js";
import type { Table } from "../../render/document.js";

function Copy({ label, copy }: { label: string; copy?: () => Promise<void> }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  return (
    <button
      type="button"
      aria-live="polite"
      disabled={!copy}
      onClick={() => copy && copyAndAnnounce(copy, setOutcome)}
    >
      {outcome ?? label}
    </button>
  );
}

interface CopyProps {
  /** A browser copies only during the tap itself, so a press cannot wait for unfinished figures. */
  ready: boolean;
  table(): Table;
  /** As SVG. */
  picture(): string;
}

export function CopyButtons({ ready, table, picture }: CopyProps): JSX.Element {
  return (
    <>
      <Copy label="Copy table" copy={ready ? () => copyTable(table()) : undefined} />
      <Copy label="Copy picture" copy={ready ? () => copyPicture(picture()) : undefined} />
    </>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_NAME } from "../../scenario/limits.js";
import { wordsUpTo } from "../../scenario/parse/names.js";
import { counted, listed } from "../../words.js";
import { differencesOf, itemLabel, type Shelf, type ShelfItem } from "../state/shelf.js";
import { TextField } from "./text-field.js";

interface ListProps {
  shelf: Shelf;
  items: ShelfItem[];
  /** The id of the one that is on show. */
  shown?: string;
  onOpen(item: ShelfItem): void;
  /** Called after one is renamed or removed. */
  onChanged(): void;
}

const TIMES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

function aboutOf({ kind, text, at }: ShelfItem): string {
  const when = TIMES.format(at);
  return kind === "draft" ? `${counted(text.trim().split("\n").length, "line")} · ${when}` : when;
}

/** Things on the shelf, to open, rename or remove. */
export function ShelfList({ shelf, items, shown, onOpen, onChanged }: ListProps): JSX.Element {
  const [editing, setEditing] = useState<{ id: string; removing?: boolean }>();
  const rowOf = (item: ShelfItem): JSX.Element => {
    const { id } = item;
    const removing = editing?.removing;
    const [label, isOpen] = [itemLabel(item), editing?.id === id];
    const differences = differencesOf(item, items);
    return (
      <li key={id}>
        <button type="button" class="kept" aria-pressed={id === shown} onClick={() => onOpen(item)}>
          <span>
            <bdi>{label}</bdi>
            <small>{id === shown ? `On show · ${aboutOf(item)}` : aboutOf(item)}</small>
            {differences.length > 0 && (
              <small>
                {item.kind === "party" ? "This one has" : "Changes"} {listed(differences)}
              </small>
            )}
          </span>
        </button>
        <button
          type="button"
          class="plain"
          aria-label={`${isOpen ? "Done" : "Manage"}: ${label}`}
          aria-expanded={isOpen}
          onClick={() => setEditing(isOpen ? undefined : { id })}
        >
          {isOpen ? "Done" : "Manage"}
        </button>
        {isOpen && (
          <div class="editor">
            <TextField
              id={`shelf-${item.kind}`}
              label="Call it"
              text={label}
              onText={(typed) => {
                shelf.rename(id, wordsUpTo(LONGEST_NAME, "a name", typed));
                onChanged();
              }}
            />
            {id === shown ? (
              <p class="small">To remove it, first put it away or open another.</p>
            ) : (
              <div class="buttons">
                <button
                  type="button"
                  data-once
                  onClick={() => setEditing({ id, removing: !removing })}
                >
                  {removing ? "Keep it" : "Remove…"}
                </button>
                {removing && (
                  <button
                    type="button"
                    class="harmful"
                    data-once
                    onClick={() => {
                      shelf.remove(id);
                      onChanged();
                    }}
                  >
                    Remove for good
                  </button>
                )}
              </div>
            )}
          </div>
        )}
      </li>
    );
  };
  return <ul class="shelf">{items.map(rowOf)}</ul>;
}

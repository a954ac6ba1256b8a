import type { JSX } from "preact";
import { sourceOf } from "../../language/source.js";
import { sectionsOf, withSections } from "../../language/syntax/sections.js";
import { OpenFile } from "../controls/open-file.js";
import { itemLabel, type ShelfItem } from "../state/shelf.js";

/** The path of the first file that some rules extend and do not hold. */
function missingFrom(whole: string): string | undefined {
  const { text, others } = sectionsOf(whole);
  const paths = [["", text], ...others].flatMap(([from, each]) => {
    const name = /^extends\s+["“]?(?:\.[\\/])?([^\n#"”]*\.rules)/im.exec(each)?.[1];
    return name ? from.replace(/[^/]*$/, "") + name.replaceAll("\\", "/") : [];
  });
  return paths.find((path) => !others.some(([held]) => held === path));
}

/**
 * Rules may extend another file, which a web page cannot read for itself. This offers to copy that
 * file's text into the rules, from a draft or from a file that the user picks.
 */
export function MissingBase(props: {
  text: string;
  drafts: ShelfItem[];
  onText(whole: string): void;
}): JSX.Element | null {
  const { text, drafts, onText } = props;
  const path = missingFrom(text);
  if (!path) return null;
  const add = (base: string): void => onText(withSections(text, { [path]: base }));
  return (
    <div class="buttons">
      {drafts.length > 0 && (
        <select
          aria-label={`Take ${path} from a draft`}
          onChange={({ currentTarget }) => add(drafts[currentTarget.selectedIndex - 1].text)}
        >
          <option>Take {path} from a draft…</option>
          {drafts.map((draft) => (
            <option key={draft.id}>{itemLabel(draft)}</option>
          ))}
        </select>
      )}
      <OpenFile
        label={`Open ${path}`}
        onText={async (content, file) => add(sourceOf(content, file).text)}
      />
    </div>
  );
}

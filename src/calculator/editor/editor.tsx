// The editor for rules, built on CodeMirror. It has no history of its own: Undo and Redo are the
// page's.
import { indentWithTab, insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  placeholder,
  ViewPlugin,
} from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "../../../workers/calculator/messages.js";
import { messageOf } from "../../errors.js";
import { sourceOf } from "../../language/source.js";
import { capitalised } from "../../words.js";
import { commonEnds } from "../state/autosave.js";
import { colourOf, TOKENS } from "./colours.js";
import { faultText } from "./fault.js";

const decorator = new MatchDecorator({
  regexp: TOKENS,
  decoration(match) {
    const colour = colourOf(match);
    return colour ? Decoration.mark({ class: `is-${colour}` }) : null;
  },
});

const colours = ViewPlugin.define(
  (view) => ({
    marks: decorator.createDeco(view),
    update(update) {
      this.marks = decorator.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** Where a fault lies. One at a line's end, where something is missing, marks the last character. */
function rangeOf({ doc }: EditorState, fault?: Fault): [from: number, to: number] | undefined {
  if (!fault?.line || fault.line > doc.lines) return undefined;
  const line = doc.line(fault.line);
  const from = Math.max(line.from, Math.min(line.to - 1, line.from + (fault.column ?? 1) - 1));
  return [from, Math.min(line.to, from + (fault.length ?? 1))];
}

const markFault = StateEffect.define<Fault | undefined>();

const faultMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state }) {
    const effect = effects.find((each) => each.is(markFault));
    if (!effect) return docChanged ? Decoration.none : marks;
    const [from, to] = rangeOf(state, effect.value) ?? [];
    if (from === undefined || to === undefined) return Decoration.none;
    return Decoration.set([
      Decoration.line({ class: "at-fault" }).range(state.doc.lineAt(from).from),
      ...(to > from ? [Decoration.mark({ class: "fault" }).range(from, to)] : []),
    ]);
  },
  provide: (field) => EditorView.decorations.from(field),
});

interface EditorProps {
  text: string;
  fault?: Fault;
  /**
   * `startsStep` says that the edit is a new Undo step, and does not just continue the last.
   */
  onText(text: string, startsStep: boolean): void;
  undo?(): void;
  redo?(): void;
}

/** Rules with line numbers and colours, and under them their mistake, which is also marked where it is. */
export function Editor(props: EditorProps): JSX.Element {
  const { text, fault } = props;
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined as never);
  const latest = useRef(props);
  latest.current = props;
  const [refusal, setRefusal] = useState("");

  useLayoutEffect(() => {
    const withinLimit = EditorState.changeFilter.of(({ docChanged, newDoc }) => {
      if (!docChanged) return true;
      try {
        sourceOf(newDoc.toString(), "the text");
        setRefusal("");
        return true;
      } catch (error) {
        setRefusal(`${capitalised(messageOf(error))}. The last change was not made.`);
        return false;
      }
    });
    let last = { end: -1, cuts: false };
    const report = EditorView.updateListener.of(({ changes, state, transactions }) => {
      if (changes.empty || transactions.some((each) => each.annotation(Transaction.remote))) return;
      const before = last;
      let startsStep = !transactions.every((each) =>
        /^(input\.type|delete)/.test(each.annotation(Transaction.userEvent) ?? ""),
      );
      changes.iterChangedRanges((from, to, _, end) => {
        last = { end, cuts: end === from };
        startsStep ||= last.cuts !== before.cuts || (from !== before.end && to !== before.end);
      });
      // A link cannot hold half of a surrogate pair or a byte-order mark, and this round trip
      // removes both.
      const whole = new TextDecoder().decode(new TextEncoder().encode(state.doc.toString()));
      latest.current.onText(sourceOf(whole, "the text").text, startsStep);
    });
    const go = (way: "undo" | "redo"): boolean => {
      latest.current[way]?.();
      return true;
    };
    view.current = new EditorView({
      parent: holder.current as HTMLElement,
      doc: text,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        placeholder("4d6kh3"),
        // A new line starts at the margin. Newcomers type its spaces, and a stray indent can change the odds.
        keymap.of([
          { key: "Enter", run: insertNewline },
          ...standardKeymap,
          { key: "Mod-z", run: () => go("undo") },
          { key: "Mod-y", run: () => go("redo") },
          { key: "Mod-Shift-z", run: () => go("redo") },
          indentWithTab,
        ]),
        // A phone's own Undo comes this way.
        EditorView.domEventHandlers({
          beforeinput: ({ inputType }) =>
            inputType.startsWith("history") && go(inputType === "historyUndo" ? "undo" : "redo"),
        }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          id: "rules",
          tabindex: "0",
          "aria-label": "A roll or a rule file",
          "aria-describedby": "rules-fault",
        }),
        // The headline lies over the top of the page.
        EditorView.scrollMargins.of(() => ({
          top: matchMedia("(width < 52rem)").matches ? 130 : 0,
        })),
        colours,
        faultMarks,
        withinLimit,
        report,
      ],
    });
    return () => view.current.destroy();
  }, []);

  useLayoutEffect(() => {
    const before = view.current.state.doc.toString();
    if (before === text) return;
    const [from, end] = commonEnds(before, text);
    const insert = text.slice(from, text.length - end);
    // The cursor goes to an edit that was undone, or to the top of another text.
    const anchor =
      2 * (from + end) > Math.min(before.length, text.length) ? from + insert.length : 0;
    view.current.dispatch({
      changes: { from, to: before.length - end, insert },
      selection: { anchor },
      scrollIntoView: view.current.hasFocus,
      annotations: Transaction.remote.of(true),
    });
    if (anchor === 0) view.current.scrollDOM.scrollTop = 0;
  }, [text]);

  useLayoutEffect(() => view.current.dispatch({ effects: markFault.of(fault) }), [fault]);

  const goToFault = (): void => {
    const [anchor, head] = rangeOf(view.current.state, fault) ?? [0];
    view.current.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    view.current.focus();
  };
  return (
    <>
      <div ref={holder} class="code" />
      <div id="rules-fault" role="alert">
        {refusal && <p class="problem">{refusal}</p>}
        {fault && (
          <button type="button" class="problem" onClick={goToFault}>
            {faultText(fault)}
          </button>
        )}
      </div>
    </>
  );
}

import type { JSX } from "preact";
import { useTyping } from "./use-typing.js";

interface TextFieldProps {
  id: string;
  label: string;
  text: string;
  example?: string;
  /** It may throw, to refuse what was typed. */
  onText(typed: string): void;
}

export function TextField({ id, label, text, example, onText }: TextFieldProps): JSX.Element {
  const typing = useTyping(label, text, onText, true);
  return (
    <div class="control words">
      <label for={id}>{label}</label>
      <input
        {...typing.input}
        id={id}
        type="text"
        dir="auto"
        placeholder={example && `such as: ${example}`}
        enterKeyHint="done"
        autoComplete="off"
        spellcheck={false}
      />
      {typing.errorMessage}
    </div>
  );
}

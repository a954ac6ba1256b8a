// The entry point of the calculator's page.
import { render } from "preact";
import { App } from "./app.js";
import { ignoreDoubleTaps } from "./controls/double-taps.js";
import { holdStill } from "./controls/hold-still.js";

const root = document.querySelector("#app") as HTMLElement;
root.replaceChildren();
render(<App />, root);
holdStill(root);

// Safari gives a button no focus, so what was being typed would not be entered before the button acts.
root.addEventListener("pointerdown", ({ target }) => {
  const typing = document.activeElement;
  if (typing instanceof HTMLInputElement && (target as Element).closest("button, [data-cell]"))
    typing.blur();
});

// What is being typed is also entered when the page is hidden, as a phone may then close it.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement instanceof HTMLInputElement)
    document.activeElement.blur();
});

ignoreDoubleTaps(root);

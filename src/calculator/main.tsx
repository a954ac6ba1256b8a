import { render } from "preact";
import { App } from "./app.js";

const root = document.querySelector("#app") as HTMLElement;
root.replaceChildren();
render(<App />, root);

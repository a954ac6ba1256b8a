import { Session } from "../../src/calculator/state/session.js";
import { itemLabel } from "../../src/calculator/state/shelf.js";
import { Store } from "../../src/calculator/state/storage.js";
import { OLD_PREFIX, upgrade } from "../../src/calculator/state/upgrade.js";
import { withName } from "../../src/scenario/link/circle.js";
import { writeLink } from "../../src/scenario/link/index.js";
import { withValues } from "../../src/scenario/link/situation.js";

/** A browser's storage, whose keys are its own properties. */
export function storage(items = {}) {
  return Object.setPrototypeOf(items, {
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => Object.assign(items, { [key]: text }),
    removeItem: (key) => delete items[key],
  });
}

/** A tab of the calculator in a folder. `start` is the link that is built into its file. `load` reloads it, or goes to a fragment. */
export function tabOn(local, fragment = "", folder = "/", start = undefined) {
  const own = storage();
  const tab = {
    load(address = writeLink(tab.session.state.link)) {
      const [device, alone] = [local, own].map(
        (each) => new Store(() => each, `ritual-odds:${folder} `),
      );
      upgrade(new Store(() => local, OLD_PREFIX), device, alone);
      tab.session = new Session(device, alone, start);
      tab.session.arrive(address);
      return tab;
    },
    type: (text, undoGroup) => tab.session.change((link) => ({ ...link, text }), undoGroup),
    rename: (name) => tab.session.change((link) => withName(link, 0, name)),
    set: (values) => tab.session.change((link) => withValues(link, values)),
    labels: (kind) => tab.session.shelf.all(kind).map(itemLabel).sort(),
    get link() {
      return tab.session.state.link;
    },
    get leader() {
      return tab.link.party?.members[0].name;
    },
  };
  return tab.load(fragment);
}

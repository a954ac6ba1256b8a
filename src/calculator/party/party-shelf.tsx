import type { JSX } from "preact";
import { withNewMember } from "../../scenario/link/circle.js";
import { Fold } from "../controls/fold.js";
import { ShelfList } from "../controls/shelf-list.js";
import { partiesFor, partyIn } from "../state/shelf.js";
import type { Navigation } from "../state/use-navigation.js";
import { OpenParty } from "./party-file.js";

/** The game's parties that are on the shelf. A tap puts one on show, and the one that was there stays on the shelf. */
export function Parties(navigation: Navigation): JSX.Element {
  const { link, shelf, ids, open, refresh } = navigation;
  return (
    <ShelfList
      shelf={shelf}
      items={partiesFor(shelf, link.system)}
      onChanged={refresh}
      shown={ids.party}
      onOpen={(item) =>
        item.id === ids.party ||
        open({ ...link, ...partyIn(item, link.system) }, { party: item.id })
      }
    />
  );
}

/**
 * Shown while there is no party: a fold with the stored parties, and buttons to start or open one.
 */
export function PartyOffer(props: Navigation & { onStart(): void }): JSX.Element {
  const { link, shelf, change, onStart } = props;
  const { length } = partiesFor(shelf, link.system);
  return (
    <Fold heading={`A party, by name${length > 0 ? ` (${length} kept)` : ""}`}>
      <p class="small">
        Enter each character once, to see who should lead and help, and who is at risk.
      </p>
      <Parties {...props} />
      <div class="buttons">
        <button
          type="button"
          onClick={() => {
            onStart();
            change((now) => withNewMember(now, 0));
          }}
        >
          Start a party
        </button>
        <OpenParty {...props} />
      </div>
    </Fold>
  );
}

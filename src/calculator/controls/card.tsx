import type { ComponentChildren, JSX } from "preact";
import { capitalised } from "../../words.js";
import { freshnessOf, type WorkState } from "../work/use-work.js";

interface CardProps {
  /** Its heading has the id `<name>-heading`. */
  name: string;
  heading: ComponentChildren;
  /** A button beside the heading. */
  action?: ComponentChildren;
  /** What gives its figures. They are faded or slanted until that has finished. */
  work?: WorkState<unknown>;
  class?: string;
  children: ComponentChildren;
}

/** A box with a heading, which is a landmark for a screen reader. */
export function Card({ name, heading, action, work, children, ...props }: CardProps): JSX.Element {
  const id = `${name}-heading`;
  const classes = ["card", props.class, work && freshnessOf(work)].filter(Boolean);
  return (
    <section class={classes.join(" ")} aria-labelledby={id} aria-busy={work?.busy}>
      <div class="heading">
        <h2 id={id}>{heading}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Why some work failed, if it did. */
export function Failure({ of: { error } }: { of: WorkState<unknown> }): JSX.Element | null {
  return error ? <p class="problem">{capitalised(error)}.</p> : null;
}

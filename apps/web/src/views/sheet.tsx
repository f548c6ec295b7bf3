import type { ReactNode } from "react";

interface Props {
  id: string;
  title: string;
  children: ReactNode;
}

/** Opened by any button whose `popoverTarget` is its id. That takes no script, so it works in the shared file too. */
export const Sheet = ({ id, title, children }: Props): ReactNode => (
  <section className="sheet" id={id} popover="auto" role="dialog" aria-label={title}>
    <header>
      <h2>{title}</h2>
      <button type="button" popoverTarget={id} popoverTargetAction="hide">
        Close
      </button>
    </header>
    {children}
  </section>
);

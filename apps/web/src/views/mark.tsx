import type { ReactNode } from "react";

export const ANVIL =
  "M1 7h6V5h16v4c-4 .5-6 2-6 4.5 0 2 1.5 3 3.5 3.5v3h-13v-3c2-.5 3.5-1.5 3.5-3.5V12C6 12 2.5 10.5 1 7z";

export const Mark = (): ReactNode => (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d={ANVIL} />
  </svg>
);

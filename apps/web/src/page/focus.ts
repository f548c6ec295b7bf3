/** As a `ref`, for a form that appears because it needs a person. It leaves alone somebody who is reading a sheet. */
export function takeFocus(form: HTMLElement | null): void {
  if (!document.querySelector(":popover-open")) form?.focus();
}

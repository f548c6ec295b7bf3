import type { Cap, Spend } from "@ideasmith/protocol";
import { counted } from "@ideasmith/rubrics";

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "under $0.01" : `$${usd.toFixed(2)}`);

export const capText = ({ maxCalls, maxUsd }: Cap): string =>
  `${maxCalls} calls${maxUsd === null ? "" : ` and ${dollars(maxUsd)}`}`;

/** A cost that holds calls at their worst case is an upper bound, and says so. */
export function costText({ usd, reservedUsd = 0 }: Pick<Spend, "usd" | "reservedUsd">): string {
  if (usd === null) return "price not known";
  return `${reservedUsd > 0 ? "up to " : ""}${dollars(usd)}`;
}

function unconfirmedText({ usd, reservedUsd = 0, broken }: Spend): string {
  const unseen = broken > 0 ? ` No reply has been seen for ${counted(broken, "call")}.` : "";
  if (usd === null || reservedUsd === 0) return unseen;
  return `${unseen} Of the cost, ${dollars(usd - reservedUsd)} is confirmed, and up to ${dollars(reservedUsd)} is not.`;
}

export function spendText(spend: Spend): string {
  const unusable = spend.repairs > 0 ? ` ${spend.repairs} of the replies could not be used.` : "";
  return `${counted(spend.calls, "call")}, ${costText(spend)}.${unusable}${unconfirmedText(spend)}`;
}

import type { Cap, Spend } from "@ideasmith/protocol";
import { counted } from "@ideasmith/rubrics";

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "under $0.01" : `$${usd.toFixed(2)}`);

export const capText = ({ maxCalls, maxUsd }: Cap): string =>
  `${maxCalls} calls${maxUsd === null ? "" : ` and ${dollars(maxUsd)}`}`;

export function spendText({ calls, usd, repairs, broken }: Spend): string {
  const cost = usd === null ? "price not known" : dollars(usd);
  const unusable = repairs > 0 ? ` ${repairs} of the replies could not be used.` : "";
  const unmetered =
    broken > 0 ? ` ${counted(broken, "call")} broke off, and may be billed for more than is counted here.` : "";
  return `${counted(calls, "call")}, ${cost}.${unusable}${unmetered}`;
}

import { badFile, parseField, type Recipient, WebAddress } from "@ideasmith/protocol";
import { CONFIG_FILE, customerChannelsOf, type DiscoverySetup, inputsFor } from "@ideasmith/workspace";
import type { ClientContext } from "../context.ts";

/** Where notices about a product go, beside the terminal. Those about no product go where the first product's do. */
export function recipientFor(
  { env, wiring }: ClientContext,
  setup: DiscoverySetup,
  productName: string | null,
): Recipient | undefined {
  const { channel = "", repo: named, webhook_url } = setup.config.notification;
  const webhook =
    parseField("IDEASMITH_WEBHOOK_URL", WebAddress, env.IDEASMITH_WEBHOOK_URL || undefined) ?? webhook_url;
  if (/^(terminal|none|off)$/i.test(channel)) return undefined;
  if (webhook && !/^github/i.test(channel)) return { webhook };
  if (/^webhook$/i.test(channel)) {
    throw badFile(CONFIG_FILE, `${CONFIG_FILE} asks for a webhook, and none is given.`, {
      hint: "Set IDEASMITH_WEBHOOK_URL, or notification.webhook_url.",
    });
  }
  if (channel && !/^github/i.test(channel)) return undefined;

  const product = setup.products.find(({ name }) => name === productName) ?? setup.products[0];
  const repo = named ?? product?.repo ?? customerChannelsOf(inputsFor(setup, product).hearing, []).repos[0]?.repo;
  return repo && wiring.canOpenIssues(env) ? { repo } : undefined;
}

/** A webhook's path is its secret. */
export const recipientText = (to: Recipient): string =>
  "repo" in to ? `an issue in ${to.repo}` : `the webhook at ${new URL(to.webhook).host}`;

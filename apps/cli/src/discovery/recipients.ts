import { InputError, WebAddress } from "@ideasmith/protocol";
import { gitHubAccess, type Recipient } from "@ideasmith/research-agent";
import { CONFIG_FILE, customerChannelsOf, inputsFor, type Setup } from "@ideasmith/workspace";
import type { Context } from "../context.ts";
import { checked } from "../settings.ts";

/** Where notices about a product go, beside the terminal. Those about no product go where the first product's do. */
export function recipientFor({ env }: Context, setup: Setup, productName: string | null): Recipient | undefined {
  const { channel = "", repo: named, webhook_url } = setup.config.notification;
  const webhook = checked("IDEASMITH_WEBHOOK_URL", WebAddress, env.IDEASMITH_WEBHOOK_URL || undefined) ?? webhook_url;
  if (/^(terminal|none|off)$/i.test(channel)) return undefined;
  if (webhook && !/^github/i.test(channel)) return { webhook };
  if (/^webhook$/i.test(channel)) {
    throw new InputError(`${CONFIG_FILE} asks for a webhook, and none is given.`, {
      hint: "Set IDEASMITH_WEBHOOK_URL, or notification.webhook_url.",
    });
  }
  if (channel && !/^github/i.test(channel)) return undefined;

  const product = setup.products.find(({ name }) => name === productName) ?? setup.products[0];
  const repo = named ?? product?.repo ?? customerChannelsOf(inputsFor(setup, product).hearing, []).repos[0]?.repo;
  const gitHub = gitHubAccess(env);
  return repo && gitHub.token ? { repo, gitHub } : undefined;
}

/** A webhook's path is its secret. */
export const recipientText = (to: Recipient): string =>
  "repo" in to ? `an issue in ${to.repo}` : `the webhook at ${new URL(to.webhook).host}`;

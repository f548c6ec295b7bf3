export interface DiscoveryNotice {
  /** The same for a repeat of one insight. */
  key: string;
  title: string;
  /** In Markdown. */
  text: string;
}

export type Recipient = { repo: string } | { webhook: string };

import { overlap } from "@ideasmith/rubrics";
import type { WebPage } from "./fake-web.ts";

/** Model-written posts, about nothing real: material for trying prompts on a real model without the web. */
const POSTS: [title: string, text: string][] = [
  [
    "AI idea validators just flatter you",
    "I tried three AI tools that validate a startup idea, and each told me that mine was great. I want one that shows its sources, and tells me what would kill the idea.",
  ],
  [
    "Sharing an idea review with my co-founder",
    "The report from our idea validation tool was 15,000 words, and my co-founder never opened it. I ended up pasting five lines into Slack.",
  ],
  [
    "Customer interviews beat any model's score",
    "After the AI review we ran twelve customer interviews, and had nowhere to put what we learned. The tool's verdict on the product idea never changed.",
  ],
  [
    "Rival Review 3.0 exports to Linear and Jira",
    "Rival Review, a tool for product discovery, has released version 3.0. An approved idea now becomes a ticket in Linear or Jira.",
  ],
  [
    "Local models are good enough for private brainstorming",
    "Our lawyers forbid sending unreleased product ideas to a hosted model. We run an open model on a workstation with llama.cpp instead.",
  ],
  [
    "Batch API prices",
    "Model providers now charge half for requests sent in a batch. A debate between agents that can wait overnight costs half as much.",
  ],
  [
    "Plumbers write quotes at night",
    "I run a plumbing business with two vans, and write quotes after dinner from memory. Half go out three days late, and by then the customer has hired someone else.",
  ],
  [
    "Field service software is too much for one van",
    "Job software for tradespeople costs $49 a month and wants me to set up a price book first. Most solo plumbers that I know went back to text messages and a spreadsheet.",
  ],
  [
    "Voice notes to quotes: does anyone pay?",
    "We sold a voice-to-quote app to electricians and plumbers for $19 a month. Ads cost us $210 for each customer, and a third left within three months.",
  ],
  [
    "Merchants as a channel to tradespeople",
    "Plumbing merchants see every local plumber at the counter each week. Two of them agreed to recommend our tool, because it sends parts orders their way.",
  ],
  [
    "E-invoices become mandatory for small trades",
    "From January 2028, small trade businesses must issue structured electronic invoices. Most plumbers still send a PDF made in a word processor.",
  ],
  [
    "Chasing late payments",
    "As a self-employed plumber I am owed about six weeks of work at any time. I hate chasing customers for payment, so I put it off.",
  ],
];

const RESULTS = 3;

/** A search over the posts, for a fake web. */
export function searchCorpus(query: string): WebPage[] {
  const pages = POSTS.map(([title, text], index) => ({
    url: `https://forum${index}.example/post`,
    title,
    text,
    date: new Date().toISOString(),
    author: `poster${index}`,
  }));
  const likeness = ({ title, text }: WebPage): number => overlap(query, `${title} ${text}`);
  return pages
    .filter((page) => likeness(page) > 0)
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, RESULTS);
}

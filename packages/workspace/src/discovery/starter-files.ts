import { basename } from "node:path";
import { writeIfMissing } from "../output/write.ts";
import { gitHubRepoOf } from "./input/repository.ts";
import { CONFIG_FILE, REGISTRY_FILE } from "./places.ts";
import { WORKFLOW, WORKFLOW_FILE } from "./workflow.ts";

const registry = (
  name: string,
  repo: string | undefined,
): string => `## The products to find features for. Each path is relative to the folder that holds .factory.
## The issues and discussions of a product's repo are heard as customer signals.
products:
  - name: ${JSON.stringify(name)}
    path: .
    ${repo ? `repo: ${repo}` : "# repo: owner/name"}
`;

const CONFIG = `## What discovery looks at. Everything is optional: remove the "# " before a line to use it.

focus_areas:
  # - Reporting for small teams
themes:
constraints:
  # - No features that need a mobile app

## Releases and feeds are read in every run. A page without a feed is compared with its last copy.
competitors:
  # - name: A rival
  #   url: https://rival.example
  #   github: owner/name
  #   feed: https://rival.example/changelog.xml
  #   changelog_url: https://rival.example/changelog
  #   pricing_url: https://rival.example/pricing
dependencies:
  # - { name: react, github: facebook/react }
feeds:
  # - { url: "https://regulator.example/news.xml", type: regulatory }

## No idea reaches a brief without signals from your own customers. Exports are CSV or JSON.
user_channels:
  # github: { enabled: true, labels_exclude: [internal] }
  # surveys: { enabled: true, csv_directory: exports/surveys }
  # support: { enabled: true, path: exports/tickets.json }
# analytics: { enabled: true, export_directory: exports/usage }
# revenue: { enabled: true, export_directory: exports/deals }

## Only where the headers are unusual, or a date such as 01/02/2026 could be either.
# columns: { text: Kommentar, author: Kunde, date: Datum, amount: Betrag, metric: Kennzahl }
# date_order: day-first

## For \`ideasmith watch\`: daily, weekly, biweekly, monthly, off, or a cron expression.
schedule:
  features: weekly
  products: biweekly

# thresholds: { brief_composite: 0.7, brief_evidence: 0.6, registry_composite: 0.5, registry_evidence: 0.4, feature: 0.65, product: 0.7 }

## Urgent ideas and failed sources open an issue in the product's repo, if GITHUB_TOKEN is set.
## The channel is github, webhook or terminal. A webhook's address is better kept in IDEASMITH_WEBHOOK_URL.
# notification: { channel: terminal }
`;

/** By name, whether each file was written. One that exists is left alone. */
export function writeDiscoveryStarters(root: string, withWorkflow: boolean): Record<string, boolean> {
  const files = {
    [REGISTRY_FILE]: () => registry(basename(root) || "product", gitHubRepoOf(root)),
    [CONFIG_FILE]: () => CONFIG,
    ...(withWorkflow && { [WORKFLOW_FILE]: () => WORKFLOW }),
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, content]) => [name, writeIfMissing(root, name, content)]),
  );
}

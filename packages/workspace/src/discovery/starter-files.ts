import { basename } from "node:path";
import { writeIfMissing } from "../output/write.ts";
import { gitHubRepoOf } from "./input/repository.ts";
import { CONFIG_FILE, REGISTRY_FILE } from "./places.ts";

const WORKFLOW_FILE = ".github/workflows/ideasmith-discovery.yml";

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

const expression = (inner: string): string => `$\{{ ${inner} }}`;

const WORKFLOW = `# Runs discovery when it is due or an event has fired, and commits what it found.
# It needs the secret ANTHROPIC_API_KEY, and the variable IDEASMITH_PACKAGE: where npm gets Ideasmith, such as git+https://…
name: Discovery
on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:
concurrency: ideasmith-discovery
permissions:
  contents: write
  issues: write
  discussions: read
jobs:
  discover:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global --install-links "\${PACKAGE:?Set the variable IDEASMITH_PACKAGE}"
        env:
          PACKAGE: ${expression("vars.IDEASMITH_PACKAGE")}
      - run: ideasmith watch --once --yes --max-usd 8 --monthly-usd 30
        env:
          ANTHROPIC_API_KEY: ${expression("secrets.ANTHROPIC_API_KEY")}
          GITHUB_TOKEN: ${expression("github.token")}
      # Also after a failure, so that the month's spend is not forgotten.
      - if: always()
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add .factory
          git diff --cached --quiet || { git commit -m "Record a discovery run" && git pull --rebase && git push; }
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

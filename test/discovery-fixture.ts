import { readdirSync } from "node:fs";
import { join } from "node:path";
import { atomFeed, dataIn, ideaIn, ratingsOf, seeded } from "@ideasmith/testkit";

export const CONFIG = ".factory/discovery-config.yaml";
export const TOKEN = { env: { GITHUB_TOKEN: "github-token-1234" } };
export const FEATURES = ["--mode", "features", "--sources", "hackernews,github,feeds"];

export const release = (title, tag = title) => ({
  url: `https://github.com/rival/app/releases/tag/${tag}`,
  title,
  text: "Invoices now export to CSV.",
  date: new Date().toISOString(),
});

/** A product with three customers, a rival that has just shipped, and no waiting at a rate limit. */
export function furnish(box, moreConfig = "") {
  box.write("README.md", "# Billy\nSends invoices for plumbers.");
  box.write(
    "ideasmith.yaml",
    "research:\n  allowPrivate: [127.0.0.1]\n  readCitedPages: false\n  sources: { hackernews: { perSecond: 1000 }, exa: { perSecond: 1000 } }",
  );
  box.write(".factory/product-registry.yaml", "products: [{ name: Billy, path: ., repo: me/billy }]");
  box.write(
    CONFIG,
    `competitors: [{ name: Rival, github: rival/app }]\nuser_channels:\n  surveys: { csv_directory: exports }\n${moreConfig}`,
  );
  const rows = ["Zelda Quux", "Yann Blorp", "Xena Frob"].map(
    (name, n) => `2026-12-0${n + 1},${name},${name} needs an export: write to p${n}@private.example`,
  );
  box.write("exports/survey.csv", `date,customer,comment\n${rows.join("\n")}`);
  box.web.files.set("/github.com/rival/app/releases.atom", atomFeed([release("v2.1.0")]));
}

const isCompetitive = (prompt) => /^What rivals shipped|^Unmet problems/.test(dataIn(prompt, "your line of research"));

/** The model proposes just this idea, in one segment, takes a release for a rival's move, and scores it so. */
export function proposing(box, idea, score, more = () => undefined) {
  box.model.script = (call) => {
    const { kind, prompt, usual } = call;
    if (kind === "ideas")
      return {
        reply: {
          ideas: isCompetitive(prompt)
            ? [idea].flat().map((one) => ({ ...ideaIn(prompt, seeded(one.title)), ...one }))
            : [],
        },
      };
    if (kind === "rating") return { reply: ratingsOf(prompt, () => score) };
    if (kind === "findings" && prompt.includes("now export to CSV"))
      return { reply: { findings: [{ ...usual.findings[0], rivalMove: "shipped" }] } };
    return more(call);
  };
}

export function filesUnder(box, folder = ".factory") {
  const entries = readdirSync(join(box.folder, folder), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const names = entries.map(({ parentPath, name }) => join(parentPath, name).slice(box.folder.length + 1));
  return Object.fromEntries(names.map((name) => [name, box.read(name)]));
}

export const searchesOf = (box) => box.web.requests.filter(({ path }) => path === "/hn/search");
export const issuesOpened = (box) =>
  box.web.requests.filter(({ method, path }) => method === "POST" && path.endsWith("/issues"));

export const EXPORT = {
  title: "CSV export",
  solution: "Export every invoice as a spreadsheet.",
  problem: "Accountants retype invoices.",
};

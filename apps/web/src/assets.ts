import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Where the build puts the page, as seen from this module's chunk. */
const BUILT = new URL("../page/", import.meta.url);

export const EXAMPLE_JOURNAL = fileURLToPath(new URL("example.jsonl", BUILT));

export const readAsset = (name: "page.js" | "page.css"): string => readFileSync(new URL(name, BUILT), "utf8");

import { slugOf } from "@ideasmith/rubrics";
import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { heading, labelled, list, paragraph, quote } from "./blocks.ts";
import { toMarkdown } from "./markdown.ts";

const PIECES = [
  ..."a1 \n\t#*_`|~[]()<>!&\\-+=:.",
  ...[
    "\n\n",
    "    ",
    "<b>",
    "```",
    "---",
    "1. ",
    "[x](y)",
    "&amp;",
    "[^1]",
    "[ ] ",
    "https://a.example/b_c",
    "www.a.example",
    "me@a.example",
  ],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => `${pieces.join("")}z`);

const html = (blocks) =>
  micromark(toMarkdown(blocks), { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const tagsOf = (page) => new Set(page.match(/(?<=<)\w+/g).filter((tag) => !["code", "br"].includes(tag)));
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const readable = (page) => page.replace(/<[^>]*>|\s/g, "").replace(/&\w+;/g, (entity) => ENTITIES[entity]);

test.each([
  ["heading", (text) => heading(2, text)],
  ["paragraph", paragraph],
  ["label", (text) => labelled(text, "")],
  ["quote", quote],
  ["list", (text) => list([text])],
  ["table", (text) => ({ kind: "table", head: ["Q"], rows: [[text]] })],
  ["diff", (text) => ({ kind: "diff", before: "Q", after: text })],
])("any text in a %s renders as that text, with no link, tag or structure of its own", (_, blockOf) => {
  const plain = html([blockOf("z")]);
  fc.assert(
    fc.property(hostile, (text) => {
      const page = html([blockOf(text)]);
      expect(tagsOf(page)).toEqual(tagsOf(plain));
      expect(readable(page)).toContain(text.replace(/\s/g, ""));
    }),
    { numRuns: 1500 },
  );
});

test("a slug is one short name of letters, digits and hyphens", () => {
  expect(["../Tom's Café!", "🛠"].map(slugOf)).toEqual(["toms-café", "idea"]);
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (name) => {
      expect(slugOf(name)).toMatch(/^[\p{L}\p{M}\p{N}-]+$/u);
      expect(Buffer.byteLength(slugOf(name))).toBeLessThan(200);
    }),
  );
});

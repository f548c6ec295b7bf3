import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { DEFAULT_AXES } from "@ideasmith/rubrics";
import { afterAll, expect, test } from "vitest";
import { writeStarterSettings } from "../output/starter-settings.ts";
import { readIdea } from "./idea.ts";
import { readIdeaList } from "./idea-list.ts";
import { readSettingsFile, SettingsFile } from "./settings-file.ts";

const folder = mkdtempSync(join(tmpdir(), "settings-"));
const path = join(folder, "ideasmith.yaml");
afterAll(() => rmSync(folder, { recursive: true }));

function settingsFrom(text) {
  writeFileSync(path, text);
  return readSettingsFile(folder);
}

test("every line of the starter file is a valid setting, and no setting is missing from it", async () => {
  rmSync(path, { force: true });
  writeStarterSettings(folder);
  const settings = await settingsFrom(readFileSync(path, "utf8").replace(/^( *)# /gm, "$1"));
  expect(Object.keys(settings).sort()).toEqual(SettingsFile.keyof().options.toSorted());
  expect(settings.forge.axes).toEqual(DEFAULT_AXES);
});

test.each(["", "# only a comment", "\ufeffforge:\r\nmodels:\r\n", "forge:\u00a0\rmodels:"])(
  "settings of %j set nothing",
  async (text) => {
    expect(await settingsFrom(text)).toEqual({});
  },
);

test.each(["latin1", "utf16le"])("an idea saved as %s is refused with the cause, not garbled", async (encoding) => {
  await expect(readIdea(Readable.from([Buffer.from("Café", encoding)]), "idea.txt")).rejects.toThrow(
    "idea.txt is not UTF-8",
  );
});

test("the limit on an idea counts characters, not bytes", async () => {
  const read = (count) => readIdea(Readable.from([Buffer.from("🛠".repeat(count))]), "idea.txt");
  expect(await read(20_000)).toHaveLength(40_000);
  await expect(read(20_001)).rejects.toThrow("idea.txt is longer than 20,000 characters");
});

const readSheet = (text, name = "Ideas.CSV") => readIdeaList(Readable.from(Buffer.from(text)), name);

test.each([
  '\ufeffIdea\r\n"A shed, shared"\r\n\r\nDog cafe',
  "```\nIdeas\nA shed, shared\nDog cafe\n```\n",
  "Our backlog;;\nNo;Idea;Owner\n1;A shed, shared;Ann\n2;;Bo\n3;Dog cafe;Cy\n",
  "idea\tvotes\nA shed, shared\t3\nDog cafe\t1",
])("a spreadsheet's export gives the ideas in its column: %j", async (text) => {
  expect(await readSheet(text)).toEqual(["A shed, shared", "Dog cafe"]);
});

test("a spreadsheet whose ideas cannot be told from its header or its notes is refused", async () => {
  await expect(readSheet("Title,Pitch\nShed,A shed")).rejects.toThrow('Ideas.CSV has no column named "idea"');
});

test("a list as an editor saves it gives its ideas, with their sub-points, and nothing else", async () => {
  const read = (text) => readIdeaList(Readable.from(Buffer.from(text)), "ideas.md");
  const saved =
    "\ufeff---\ntitle: x\n---\nMy ideas\n========\n- [ ] Tool shed\n  - for tenants\n\n---\n9. Dog cafe\n10. Van\nBoat\n   Bike";
  expect(await read(saved.replaceAll("\n", "\r\n"))).toEqual([
    "Tool shed\nfor tenants",
    "Dog cafe",
    "Van",
    "Boat",
    "Bike",
  ]);
  await expect(read("{\\rtf1\\ansi Tool shed}")).rejects.toThrow("ideas.md is rich text");
});

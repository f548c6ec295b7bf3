import type { Passage, Watched } from "@ideasmith/protocol";

const VERSION = /(?<![\d.])v?(\d+)\.(\d+)(?:\.(\d+))?(?![\d.]*\d)|\bv(\d+)\b(?!\.\d)/i;
const PRERELEASE = /\d[-. ]?(alpha|beta|rc|pre|next|canary|nightly|dev)(?![a-z])/i;

/** Whether a new entry in a feed is worth a discovery: a rival's major release, a dependency's new version, or any regulatory news. */
export function isEvent(role: Watched["role"], { title, url }: Pick<Passage, "title" | "url">): boolean {
  if (role === "regulatory" || role === "industry") return role === "regulatory";
  // A release may have a name for a title, and its version only in its tag.
  const text = `${title} ${/\/releases\/tag\/(.*)/.exec(url ?? "")?.[1] ?? ""}`;
  const version = VERSION.exec(text);
  if (PRERELEASE.test(text)) return false;
  if (role === "dependency") return version !== null;
  const [, , minor = "0", patch = "0"] = version ?? [];
  return version ? minor === "0" && patch === "0" : /\bmajor\b/i.test(title);
}

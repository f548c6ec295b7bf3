import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { unpackFromDebian } from "./debian.ts";
import { ROOT } from "./root.ts";

const CACHE = join(ROOT, "node_modules/.cache/nats-server");
const CACHED = join(CACHE, "nats-server");

function fromDebian(folder: string): string {
  unpackFromDebian(folder, ["nats-server"]);
  return join(folder, "usr/sbin/nats-server");
}

/** The release that docker-compose.yml pins, checked against its published sum. */
async function fromItsMakers(folder: string): Promise<string> {
  const [, version] = /image: nats:([\d.]+)/.exec(readFileSync(join(ROOT, "docker-compose.yml"), "utf8")) ?? [];
  const name = `nats-server-v${version}-${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
  const download = async (file: string): Promise<Buffer> => {
    const response = await fetch(`https://github.com/nats-io/nats-server/releases/download/v${version}/${file}`);
    if (!response.ok) throw new Error(`${file} answered ${response.status}.`);
    return Buffer.from(await response.arrayBuffer());
  };
  const archive = await download(`${name}.tar.gz`);
  if (!(await download("SHA256SUMS")).includes(createHash("sha256").update(archive).digest("hex"))) {
    throw new Error(`${name}.tar.gz does not match its checksum.`);
  }
  writeFileSync(join(folder, "release.tar.gz"), archive);
  execFileSync("tar", ["-xzf", "release.tar.gz"], { cwd: folder });
  return join(folder, name, "nats-server");
}

/** The path of a real nats-server: the one in NATS_SERVER, an installed one, or one fetched into a cache. */
export async function natsServer(): Promise<string> {
  if (process.env.NATS_SERVER) return process.env.NATS_SERVER;
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", CACHE];
  const found = folders.map((folder) => join(folder, "nats-server")).find(existsSync);
  if (found) return found;

  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, "fetching-"));
  try {
    console.error("Fetching nats-server…");
    renameSync(existsSync("/etc/debian_version") ? fromDebian(folder) : await fromItsMakers(folder), CACHED);
    return CACHED;
  } catch (cause) {
    throw new Error("No nats-server could be fetched. Install one, or give its path in NATS_SERVER.", { cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

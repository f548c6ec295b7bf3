import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type LaunchOptions } from "playwright-core";
import { unpackFromDebian } from "./debian.ts";
import { ROOT } from "./root.ts";

const CACHE = join(ROOT, "node_modules/.cache/chromium");
/** Written last, so it also says that the unpacking was finished. */
const FONTS = join(CACHE, "fonts.conf");

function fromDebian(): LaunchOptions {
  if (!existsSync(FONTS)) {
    console.error("Fetching Chromium…");
    rmSync(CACHE, { recursive: true, force: true });
    mkdirSync(CACHE, { recursive: true });
    unpackFromDebian(CACHE, ["chromium", "fonts-dejavu-core"]);
    writeFileSync(FONTS, `<fontconfig><dir>${CACHE}/usr/share/fonts</dir><cachedir>${CACHE}</cachedir></fontconfig>`);
  }
  const triplet = readdirSync("/usr/lib").find((name) => name.endsWith("-linux-gnu"));
  const libraries = [`usr/lib/${triplet}`, `usr/lib/${triplet}/pulseaudio`, `lib/${triplet}`];
  return {
    executablePath: join(CACHE, "usr/lib/chromium/chromium"),
    env: { LD_LIBRARY_PATH: libraries.map((path) => join(CACHE, path)).join(delimiter), FONTCONFIG_FILE: FONTS },
  };
}

function findOrFetch(): LaunchOptions {
  const installed = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? [...installed, chromium.executablePath()].find(existsSync);
  if (executablePath) return { executablePath };
  if (existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8")))
    return fromDebian();
  execFileSync("npx", ["playwright-core", "install", "chromium"], { cwd: ROOT, stdio: "inherit" });
  return {};
}

/** A real browser that can reach only loopback: the one in CHROMIUM, an installed one, or one fetched into a cache. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({ ...findOrFetch(), args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
}

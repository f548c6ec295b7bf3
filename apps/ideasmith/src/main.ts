#!/usr/bin/env node
import { runCommandLine } from "@ideasmith/cli";
import manifest from "../../../package.json" with { type: "json" };

await runCommandLine(process.argv.slice(2), manifest.version, async () => (await import("./services.ts")).SERVICES);

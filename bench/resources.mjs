import { writeSync } from "node:fs";

process.on("exit", () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  writeSync(2, `\npeak kB: ${maxRSS}\ncpu us: ${userCPUTime + systemCPUTime}\n`);
});

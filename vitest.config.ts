import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "test/*.test.ts"],
    globalSetup: ["test/global-setup.ts"],
    setupFiles: ["test/setup.ts"],
    // Most tests wait on other processes, so even two cores keep two busy.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // No test mocks a module, so the files of one worker can share what they import.
    isolate: false,
    // No test measures time. These only end one that hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

import { defineConfig } from "vitest/config";

/** The tests beside the source. They need no build, no browser and no broker. */
export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts"],
    setupFiles: ["test/setup.ts"],
    maxWorkers: "100%",
    // No test mocks a module, so the files of one worker can share what they import.
    isolate: false,
    testTimeout: 60_000,
  },
});

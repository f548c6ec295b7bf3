import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "test/*.test.ts"],
    globalSetup: ["test/global-setup.ts"],
    setupFiles: ["test/setup.ts"],
    // No test measures time. These only end one that hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

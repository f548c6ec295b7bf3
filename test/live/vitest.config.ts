import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/live/*.test.ts"], setupFiles: ["test/setup.ts"], testTimeout: 2 * 60 * 60_000 },
});

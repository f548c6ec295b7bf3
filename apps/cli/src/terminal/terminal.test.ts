import { PassThrough } from "node:stream";
import { expect, test, vi } from "vitest";
import { Terminal } from "./terminal.ts";

function answering(typed, interrupt = () => {}) {
  const [stdin, stderr] = [new PassThrough(), new PassThrough()];
  stderr.once("data", () => setImmediate(() => stdin.write(typed)));
  return new Terminal({ stdin, stdout: stderr, stderr, env: {} }, interrupt).text("Who are you?");
}

test.each([
  ["A nurse.\r", "A nurse."],
  ["\r", ""],
  ["A nurse.\rIn Leeds.\r\rWith £8,000.\r", "A nurse.\nIn Leeds.\n\nWith £8,000."],
])("%j, typed or pasted, is answered whole", async (typed, answer) => {
  expect(await answering(typed)).toBe(answer);
});

test("Ctrl-D interrupts, as Ctrl-C does", async () => {
  const interrupt = vi.fn();
  await expect(answering("\x04", interrupt)).rejects.toThrow("Interrupted.");
  expect(interrupt).toHaveBeenCalledOnce();
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { IDEA, ROOT, startView } from "@ideasmith/testkit";
import { launchChromium } from "@ideasmith/testkit/chromium";
import { type Figure, inSandbox, median, repeat, succeeded, timed } from "./measure.ts";

const RUNS = 1_000;

export const pageFigures = (): Promise<Figure[]> =>
  inSandbox(undefined, async (box) => {
    const { runId } = succeeded(await box.run(["forge", IDEA, "--yes", "--json"])).json as { runId: string };
    const journal = box.read(box.journal);
    for (let n = 1; n < RUNS; n++) box.write(`.ideasmith/runs/copy-${n}.jsonl`, journal.replaceAll(runId, `copy-${n}`));
    const browser = await launchChromium();

    /** Each time has a new server and a new tab, so that nothing is cached. */
    async function load(name: string, path: string, lastThing: string): Promise<Figure> {
      const times = await repeat(3, async () => {
        const [view, page] = [await startView(box), await browser.newPage()];
        const ms = await timed(async () => {
          await page.goto(view.origin + path);
          // Playwright's own wait looks only every half second once it has waited a little.
          await page.evaluate(
            `new Promise(function look(shown) { document.querySelector("${lastThing}") ? shown() : requestAnimationFrame(() => look(shown)); })`,
          );
        });
        await page.close();
        view.process.kill();
        return ms;
      });
      const detail = `from asking to shown in a browser, with ${RUNS} full forges stored`;
      return { name, value: median(times) / 1000, unit: " s", atMost: 1, detail };
    }

    const script = gzipSync(readFileSync(join(ROOT, "dist/page/page.js")));
    try {
      return [
        await load("the newest 50 runs", "/", ".runs li:nth-child(50)"),
        await load("the oldest run", `/runs/${runId}`, ".timeline"),
        { name: "the page's script", value: script.length / 1000, unit: " kB", atMost: 200, detail: "gzipped" },
      ];
    } finally {
      await browser.close();
    }
  });

import type { RunState } from "@ideasmith/protocol";
import { renderToStaticMarkup } from "react-dom/server";
import { readAsset } from "./assets.ts";
import { titleOf } from "./views/jobs.tsx";
import { Mark } from "./views/mark.tsx";
import { Run } from "./views/run.tsx";

/** The file runs nothing and loads nothing, wherever it is opened. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function fileToShare(state: RunState, driven: boolean): string {
  const markup = renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${titleOf(state)} · Ideasmith`}</title>
        <style>{readAsset("page.css")}</style>
      </head>
      <body>
        <header className="masthead">
          <span className="brand">
            <Mark /> Ideasmith
          </span>
        </header>
        <main>
          <Run state={state} driven={driven} />
        </main>
      </body>
    </html>,
  );
  return `<!doctype html>\n${markup}\n`;
}

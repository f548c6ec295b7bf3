import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Client } from "@ideasmith/client";
import { hasCode, messageOf, type RunRecord, SetupError } from "@ideasmith/protocol";
import { Hono } from "hono";
import { listPath } from "../api-types.ts";
import { EXAMPLE_JOURNAL, readAsset } from "../assets.ts";
import { ANVIL } from "../views/mark.tsx";
import { apiOf } from "./api.ts";
import { guards, isLoopback } from "./guards.ts";

const USUAL_PORT = 4747;

/** So that the server reads the journals while the browser reads the script. */
const LIST_AHEAD = `<link rel="preload" href="/api${listPath()}" as="fetch" crossorigin>`;

const shellOf = (path: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ideasmith</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script src="/page.js" defer></script>
${path === "/" ? LIST_AHEAD : ""}
<div id="page"></div>
<noscript>This page needs JavaScript. A run that was saved as one file does not.</noscript>
</html>`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path fill="#c2410c" d="${ANVIL}"/></svg>`;

interface ServeOptions {
  /** A journal from elsewhere, on which the page opens. */
  file?: RunRecord[] | undefined;
  host?: string | undefined;
  port?: number | undefined;
  /** Off loopback, one is made if none is given. */
  token?: string | undefined;
}

export interface PageServer {
  urlOf(runId?: string): string;
  close(): void;
}

function appOf(client: Client, { file }: ServeOptions, token: string | undefined): Hono {
  const journals = new Map([["~example", client.runs.readFile(EXAMPLE_JOURNAL).records]]);
  if (file) journals.set("~file", file);
  const [script, style] = [readAsset("page.js"), readAsset("page.css")];
  return new Hono()
    .use(...guards(token))
    .route("/api", apiOf(client, journals))
    .on("GET", ["/", "/new", "/runs/:id"], (c) => c.html(shellOf(c.req.path)))
    .get("/page.js", (c) => c.body(script, 200, { "Content-Type": "text/javascript; charset=utf-8" }))
    .get("/page.css", (c) => c.body(style, 200, { "Content-Type": "text/css; charset=utf-8" }))
    .get("/icon.svg", (c) => c.body(ICON, 200, { "Content-Type": "image/svg+xml" }));
}

export async function servePage(client: Client, options: ServeOptions): Promise<PageServer> {
  const host = options.host || "127.0.0.1";
  const token = options.token ?? (isLoopback(host) ? undefined : randomBytes(24).toString("base64url"));
  // The models' SDKs share this process, and expect Node's own Request and Response.
  const server = createServer(
    getRequestListener(appOf(client, options, token).fetch, { overrideGlobalObjects: false }),
  );

  const listen = (port: number): Promise<unknown> => once(server.listen(port, host), "listening");
  await listen(options.port ?? USUAL_PORT).catch((cause: unknown) => {
    if (options.port === undefined && hasCode(cause, "EADDRINUSE")) return listen(0);
    throw new SetupError(`The page cannot listen: ${messageOf(cause)}`, {
      code: "port-unavailable",
      cause,
    });
  });

  const name = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  const origin = `http://${name}:${(server.address() as AddressInfo).port}`;
  return {
    urlOf: (runId = options.file && "~file") =>
      `${origin}/${runId ? `runs/${runId}` : ""}${token ? `?token=${token}` : ""}`,
    close: () => server.close().closeAllConnections(),
  };
}

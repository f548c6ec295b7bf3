// Preloaded into a vendor's MCP server, whose hosts are fixed. It sends every request to the fake web instead.
import http from "node:http";
import https from "node:https";
import { syncBuiltinESMExports } from "node:module";

const { FAKE_WEB } = process.env;
const diverted = (url) =>
  url.hostname === "127.0.0.1" ? url.href : `${FAKE_WEB}/${url.hostname}${url.pathname}${url.search}`;

const { fetch } = globalThis;
globalThis.fetch = (target, init) => fetch(diverted(new URL(target.url ?? target)), init);

https.request = (target, ...rest) => {
  const isUrl = typeof target === "string" || target instanceof URL;
  const url = isUrl ? new URL(target) : new URL(`https://${target.hostname ?? target.host}${target.path}`);
  const { method, headers } = (isUrl ? rest[0] : target) ?? {};
  return http.request(
    diverted(url),
    { method, headers },
    rest.find((argument) => typeof argument === "function"),
  );
};
syncBuiltinESMExports();

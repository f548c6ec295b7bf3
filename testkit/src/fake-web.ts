import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { digestOf, seeded, sentenceFrom } from "./seeded.ts";

export interface WebRequest {
  /** It begins with the service: `/hn`, `/github`, `/api.tavily.com`. */
  path: string;
  method: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  startedAt: number;
  endedAt?: number;
}

/** An object is sent as JSON. */
export interface WebReply {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}
export type WebScript = (request: WebRequest) => WebReply | undefined | Promise<WebReply | undefined>;

export interface WebPage {
  url: string;
  title: string;
  text: string;
  date: string;
  author: string;
}

export interface FakeWeb {
  url: string;
  requests: WebRequest[];
  /** Everything that it has answered with. */
  served: string[];
  /** What a search finds. May be replaced at any time, as may the rest. */
  search(query: string): WebPage[];
  /** The issues of every repository, to which a POST adds. */
  issues: object[];
  /** By path, whatever else is served. */
  files: Map<string, WebReply>;
  script: WebScript;
  close(): void;
}

function madeUpPages(query: string): WebPage[] {
  const random = seeded(query);
  return Array.from({ length: 5 }, (_, index) => ({
    url: `https://site-${digestOf(query + index).slice(0, 6)}.example/post`,
    title: sentenceFrom(random),
    text: `${sentenceFrom(random)} ${sentenceFrom(random)}`,
    date: new Date().toISOString(),
    author: `author${digestOf(query + index).slice(0, 6)}`,
  }));
}

function perplexityAnswer(pages: WebPage[]): WebReply {
  const text = pages.slice(0, 2).map((page, index) => `In short, ${page.title}[${index + 1}]`);
  const output = [
    { type: "search_results", results: pages.map(({ url }, index) => ({ id: index + 1, url })) },
    { type: "message", content: [{ type: "output_text", text: text.join(" ") }] },
  ];
  return { body: `data: ${JSON.stringify({ type: "response.completed", response: { output } })}\n\n` };
}

/** Each vendor's API, as far as its MCP server or our own reader uses it. */
function usualReply(web: FakeWeb, known: Map<string, WebPage>, { path, method, query, body }: WebRequest): WebReply {
  const found = (asked: unknown = body.query): WebPage[] => {
    const pages = web.search(typeof asked === "string" ? asked : JSON.stringify(asked));
    for (const page of pages) known.set(page.url, page);
    return pages;
  };
  const results = (list: object[]): WebReply => ({ body: { results: list } });
  if (/^\/github\/repos\/[^/]+\/[^/]+\/issues$/.test(path)) {
    if (method === "POST")
      web.issues.unshift({ ...body, html_url: `https://github.com/o/r/issues/${9000 + web.issues.length}` });
    return method === "POST" ? { status: 201, body: {} } : { body: web.issues };
  }
  switch (path) {
    case "/hn/search": {
      const hitOf = ({ url, title, text, date, author }: WebPage): object => ({
        objectID: Number.parseInt(digestOf(url).slice(0, 6), 16),
        title,
        story_text: text,
        created_at: date,
        author,
      });
      return { body: { hits: found(query.get("query")).map(hitOf) } };
    }
    case "/github/graphql":
      return { body: { data: { repository: { discussions: { nodes: [] } } } } };
    case "/api.exa.ai/search":
      return results(found().map(({ url, title, text, date }) => ({ url, title, text, publishedDate: date })));
    case "/api.tavily.com/search":
      return results(found().map(({ url, title, text }) => ({ url, title, content: text })));
    case "/api.tavily.com/extract":
      return results(
        (body.urls as string[])
          .flatMap((url) => known.get(url) ?? [])
          .map(({ url, text }) => ({ url, raw_content: text })),
      );
    case "/api.tavily.com/map":
      return { body: { base_url: body.url, results: found(body.url).map(({ url }) => url) } };
    case "/api.perplexity.ai/search":
      return results(
        found().map(({ url, title, text, date }) => ({ url, title, snippet: text, date: date.slice(0, 10) })),
      );
    case "/api.perplexity.ai/v1/agent":
      return perplexityAnswer(found(body.input));
    case "/context7/v2/libs/search":
      return results([
        { id: `/owner/${query.get("libraryName")}`, title: "A library", description: "It does things." },
      ]);
    case "/context7/v2/context":
      return {
        body: found(query.get("libraryId"))
          .map(({ title, text }, n) => `### ${title}\n\nSource: https://docs.example/${n}\n\n${text}\n`)
          .join("\n--------------------------------\n\n"),
      };
    case "/webhook":
      return { body: "ok" };
    default:
      return web.files.get(path) ?? { status: 404, body: "Not Found" };
  }
}

/** One loopback server that stands for Hacker News, GitHub, feeds, pages, a webhook and the search vendors. */
export async function startFakeWeb(): Promise<FakeWeb> {
  const known = new Map<string, WebPage>();

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname: path, searchParams: query } = new URL(incoming.url ?? "", web.url);
    const { method = "GET", headers } = incoming;
    const request: WebRequest = {
      path,
      method,
      query,
      headers,
      body: JSON.parse((await textOf(incoming)) || "{}"),
      startedAt: performance.now(),
    };
    web.requests.push(request);
    const { status = 200, headers: sent, body } = (await web.script(request)) ?? usualReply(web, known, request);
    request.endedAt = performance.now();
    const text = typeof body === "string" || body instanceof Buffer ? body : JSON.stringify(body);
    web.served.push(String(text));
    response
      .writeHead(status, { "content-type": typeof body === "string" ? "text/html" : "application/json", ...sent })
      .end(text);
  }

  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const web: FakeWeb = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    served: [],
    search: madeUpPages,
    issues: [],
    files: new Map(),
    script: () => undefined,
    close: () => server.close().closeAllConnections(),
  };
  return web;
}

export function atomFeed(entries: Pick<WebPage, "url" | "title" | "text" | "date">[]): WebReply {
  const xml = entries.map(
    ({ url, title, text, date }) =>
      `<entry><id>${url}</id><link href="${url}"/><title>${title}</title><updated>${date}</updated><content type="html">${text}</content></entry>`,
  );
  return {
    body: `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><id>feed</id><title>News</title>${xml.join("")}</feed>`,
  };
}

import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getCookie, setCookie } from "hono/cookie";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";

const OWN_NAMES = ["127.0.0.1", "localhost", "[::1]"];
const MOST_KILOBYTES = 256;

const refuse = (c: Context, status: 401 | 403 | 413 | 415, message: string): Response =>
  c.req.path.startsWith("/api/") ? c.json({ message }, status) : c.text(message, status);

export const isLoopback = (address: string): boolean => ["::1", ...OWN_NAMES].includes(address);

/** A site that points its own name at 127.0.0.1 is same-origin to the browser. Only the Host gives it away. */
const ownHostOnly: MiddlewareHandler = async (c, next) =>
  OWN_NAMES.includes(c.req.header("Host")?.replace(/:\d+$/, "") ?? "")
    ? next()
    : refuse(c, 403, "This page answers only to 127.0.0.1 and localhost.");

/** The token moves from the address into a cookie, so that it stays out of links and screenshots. */
function tokenHoldersOnly(token: string): MiddlewareHandler {
  return async (c, next) => {
    const url = new URL(c.req.url);
    // A browser shares cookies between ports.
    const name = `ideasmith-${url.port}`;
    const inAddress = c.req.method === "GET" ? c.req.query("token") : undefined;
    const given =
      inAddress ?? /^Bearer (.*)/.exec(c.req.header("Authorization") ?? "")?.[1] ?? getCookie(c, name) ?? "";
    if (!(await timingSafeEqual(given, token))) {
      return refuse(c, 401, "This page needs its token. Open the address that was printed when it started.");
    }
    if (inAddress === undefined) return next();
    setCookie(c, name, token, { httpOnly: true, sameSite: "Lax" });
    return c.redirect(url.pathname.replace(/^\/+/, "/"), 303);
  };
}

/** Another site may link to the page, and no more. It cannot send JSON without asking first, and is never allowed. */
const ownPageOnly: MiddlewareHandler = async (c, next) => {
  const origin = c.req.header("Origin");
  const isForeign =
    (origin !== undefined && origin.replace(/^https?:\/\//, "") !== c.req.header("Host")) ||
    (c.req.path.startsWith("/api/") && ["cross-site", "same-site"].includes(c.req.header("Sec-Fetch-Site") ?? ""));
  if (isForeign) return refuse(c, 403, "Another site cannot use this page.");
  if (c.req.method === "POST" && !/^application\/json(;|$)/i.test(c.req.header("Content-Type") ?? "")) {
    return refuse(c, 415, "Send JSON, as application/json.");
  }
  c.header("Cache-Control", "no-store");
  return next();
};

export function guards(token: string | undefined): MiddlewareHandler[] {
  const [self, none] = [["'self'"], ["'none'"]];
  return [
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        imgSrc: self,
        connectSrc: self,
        baseUri: none,
        formAction: none,
        frameAncestors: none,
      },
      xFrameOptions: "DENY",
      strictTransportSecurity: false,
    }),
    token === undefined ? ownHostOnly : tokenHoldersOnly(token),
    ownPageOnly,
    bodyLimit({
      maxSize: MOST_KILOBYTES * 1_024,
      onError: (c) => refuse(c, 413, `A request holds at most ${MOST_KILOBYTES} kB.`),
    }),
  ];
}

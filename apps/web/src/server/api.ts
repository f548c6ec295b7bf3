import { describeIssues, fold, InputError, Order, ResumeRequest, Review, type RunRecord } from "@ideasmith/protocol";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { type Desk, RUNS_AT_A_TIME } from "../desk.ts";
import { fileToShare } from "../share.tsx";
import { streamRun } from "./events.ts";
import { problemOf } from "./problem.ts";

const Limit = z.object({ limit: z.coerce.number().int().min(1).max(10_000).default(RUNS_AT_A_TIME) });
const Count = z.coerce.number().int().min(0).catch(0);

function parsed<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const { success, data, error } = schema.safeParse(given);
  if (!success) throw new InputError(describeIssues(error));
  return data;
}

async function bodyOf<Value>(c: Context, schema: z.ZodType<Value>): Promise<Value> {
  const body: unknown = await c.req.json().catch((cause: unknown) => {
    throw new InputError("The request is not JSON.", { cause });
  });
  return parsed(schema, body);
}

/** `journals` are files that can be looked at and nothing else. Their ids begin with ~, as no run's does. */
export function apiOf(desk: Desk, journals: Map<string, RunRecord[]>): Hono {
  const watch: Desk["watch"] = async (id, watcher) => {
    const records = journals.get(id);
    if (!records) return desk.watch(id, watcher);
    for (const record of records) watcher.onRecord(record);
    return () => {};
  };
  const sourceOf = (id: string): Pick<Desk, "watch" | "pulseOf"> => ({
    watch,
    pulseOf: journals.has(id) ? async () => ({ driven: false, missingRoles: [] }) : desk.pulseOf,
  });

  return new Hono()
    .onError((error, c) => c.json(problemOf(error), error instanceof InputError ? 400 : 500))
    .get("/runs", async (c) => c.json(await desk.list(parsed(Limit, c.req.query()).limit)))
    .post("/estimate", async (c) => c.json(await desk.estimate(await bodyOf(c, Order))))
    .post("/runs", async (c) => c.json({ runId: await desk.start(await bodyOf(c, Order)) }))
    .get("/runs/:id/events", (c) => {
      const id = c.req.param("id");
      return streamSSE(c, (stream) => streamRun(stream, sourceOf(id), id, Count.parse(c.req.header("Last-Event-ID"))));
    })
    .get("/runs/:id/html", async (c) => {
      const id = c.req.param("id");
      const records = journals.get(id);
      const state = records ? fold(id, records) : await desk.read(id);
      const driven = !state.finished && (await sourceOf(id).pulseOf(state)).driven;
      return c.html(fileToShare(state, driven), 200, {
        "Content-Disposition": `attachment; filename=${state.id}.html`,
      });
    })
    .get("/runs/:id/estimate", async (c) => c.json(await desk.estimateCost(c.req.param("id"))))
    .post("/runs/:id/resume", async (c) => {
      await desk.goOn(c.req.param("id"), await bodyOf(c, ResumeRequest));
      return c.json({});
    })
    .post("/runs/:id/cancel", async (c) => {
      await desk.cancel(c.req.param("id"));
      return c.json({});
    })
    .get("/ideas", async (c) => c.json(await desk.reviews()))
    .post("/runs/:id/ideas/:slug", async (c) => {
      const { id, slug } = c.req.param();
      return c.json({ files: await desk.review(id, slug, await bodyOf(c, Review)) });
    });
}

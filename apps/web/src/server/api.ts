import { type Client, JobForm, type Prepared, requireCap, toRunRequest } from "@ideasmith/client";
import {
  badRequest,
  fold,
  InputError,
  OwnFigures,
  parseFields,
  ResumeRequest,
  Review,
  type RunRecord,
} from "@ideasmith/protocol";
import { FREE_OF_CHARGE, goAheadBlocks, paragraph } from "@ideasmith/reports";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { type EstimateView, RUNS_AT_A_TIME } from "../api-types.ts";
import { fileToShare } from "../share.tsx";
import { type RunSource, streamRun } from "./events.ts";
import { toRefusal } from "./refusal.ts";

const Limit = z.object({ limit: z.coerce.number().int().min(1).max(10_000).default(RUNS_AT_A_TIME) });
const Count = z.coerce.number().int().min(0).catch(0);
const NewFigures = z.strictObject({ set: OwnFigures.optional(), reset: z.boolean().optional() });
const FounderAnswer = z.strictObject({ answer: z.string() });

const NO_MODEL = paragraph(
  "No model is set up but the tiny local one, which only shows how a job works. For results worth acting on, start this server again with ANTHROPIC_API_KEY set, or with an endpoint.",
);

async function bodyOf<Value>(c: Context, schema: z.ZodType<Value>): Promise<Value> {
  const body: unknown = await c.req.json().catch((cause: unknown) => {
    throw badRequest("The request is not JSON.", { cause });
  });
  return parseFields(schema, body);
}

function toEstimateView({ estimate: { calls, usd, maxCalls, maxUsd }, preview }: Prepared): EstimateView {
  const plan = preview ? goAheadBlocks(preview, { withCap: false }) : [FREE_OF_CHARGE];
  return {
    blocks: [...(preview?.modelUnset ? [NO_MODEL] : []), ...plan],
    estimate: { calls, usd },
    cap: { maxCalls, maxUsd },
  };
}

/** `journals` are files that can be looked at and nothing else. Their ids begin with ~, as no run's does. */
export function apiOf(client: Client, journals: Map<string, RunRecord[]>): Hono {
  const { runs, ideas } = client;
  function sourceOf(id: string): RunSource {
    const records = journals.get(id);
    if (!records) return runs;
    return {
      async records(_, { onRecord }) {
        for (const record of records) onRecord(record);
        return () => {};
      },
      liveness: async () => ({ driven: false, missingRoles: [] }),
    };
  }

  return new Hono()
    .onError((error, c) => c.json(toRefusal(error), error instanceof InputError ? 400 : 500))
    .get("/runs", async (c) => c.json(await runs.list(parseFields(Limit, c.req.query()).limit)))
    .post("/estimate", async (c) =>
      c.json(toEstimateView(await client.prepare(toRunRequest(await bodyOf(c, JobForm))))),
    )
    .post("/runs", async (c) => {
      const form = await bodyOf(c, JobForm);
      requireCap(form);
      return c.json({ runId: (await (await client.prepare(toRunRequest(form))).start()).id });
    })
    .get("/runs/:id/events", (c) => {
      const id = c.req.param("id");
      return streamSSE(c, (stream) => streamRun(stream, sourceOf(id), id, Count.parse(c.req.header("Last-Event-ID"))));
    })
    .get("/runs/:id/html", async (c) => {
      const id = c.req.param("id");
      const records = journals.get(id);
      const { state, summary } = records ? { state: fold(id, records), summary: undefined } : await runs.read(id);
      return c.html(fileToShare(state, summary?.status === "running"), 200, {
        "Content-Disposition": `attachment; filename=${state.id}.html`,
      });
    })
    .get("/runs/:id/estimate", async (c) => {
      const runId = c.req.param("id");
      const prepared = await client.prepareResume(runId);
      if (!prepared.preview) throw new InputError(`Run ${runId} has ended.`, { code: "run-ended", runId });
      return c.json(toEstimateView(prepared));
    })
    .post("/runs/:id/resume", async (c) => {
      await client.resume(c.req.param("id"), await bodyOf(c, ResumeRequest));
      return c.json({});
    })
    .post("/runs/:id/cancel", async (c) => {
      await client.cancel(c.req.param("id"));
      return c.json({});
    })
    .get("/runs/:id/numbers/:place", async (c) =>
      c.json(await ideas.numbers(c.req.param("id"), { place: Count.parse(c.req.param("place")) })),
    )
    .post("/runs/:id/numbers/:place", async (c) => {
      const place = Count.parse(c.req.param("place"));
      return c.json(await ideas.numbers(c.req.param("id"), { ...(await bodyOf(c, NewFigures)), place }));
    })
    .get("/founder", async (c) => c.json(await client.founder()))
    .post("/founder", async (c) => c.json({ file: client.saveFounder((await bodyOf(c, FounderAnswer)).answer) }))
    .get("/ideas", (c) => {
      const discovered = ideas.list().ideas.flatMap((idea) => idea.discovered ?? []);
      return c.json(Object.fromEntries(discovered.map(({ slug, status, note }) => [slug, { status, note }])));
    })
    .post("/runs/:id/ideas/:slug", async (c) => {
      const { id, slug } = c.req.param();
      return c.json({ files: (await ideas.review(slug, await bodyOf(c, Review), id)).files });
    });
}

// Sends the requests in a file through the SDK, and nothing else: the baseline for the swarm's throughput.
import { readFileSync } from "node:fs";
import Anthropic from "@anthropic-ai/sdk";

const [file, atOnce] = process.argv.slice(2);
const bodies = JSON.parse(readFileSync(file, "utf8")).values();
const client = new Anthropic();
const lane = async () => {
  for (const body of bodies) await client.messages.stream(body).finalMessage();
};
await Promise.all(Array.from({ length: Number(atOnce) }, lane));

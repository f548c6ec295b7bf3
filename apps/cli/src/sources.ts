import { InputError, sourcesNamed } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/reports";
import { didYouMean } from "@ideasmith/rubrics";
import type { Session } from "./session.ts";

/**
 * The sources for a new run, by name, so that it asks none but those that its go-ahead showed.
 * They stay open only while no research agent is there to say what it has.
 */
export async function sourcesFor({
  flags,
  client,
  settings,
}: Session): Promise<{ sources: string[] | undefined; remarks: Block[] }> {
  const named = sourcesNamed(flags.sources) ?? undefined;
  const survey = named?.length === 0 ? undefined : await client.survey();
  if (!survey) return { sources: named, remarks: [] };

  const usable = survey.sources.map(({ name }) => name);
  const known = [...usable, ...survey.unusable.map(({ source }) => source)];
  const unknown = named?.find((name) => !known.includes(name));
  if (unknown) {
    const others = `There are: ${known.join(", ")}. Another MCP server needs --mcp-config.`;
    throw new InputError(`--sources: there is no source "${unknown}".`, {
      hint: [didYouMean(unknown, known), others].filter(Boolean).join(". "),
    });
  }
  const worthSaying = survey.unusable.filter(({ source }) =>
    named ? named.includes(source) : settings.research.servers !== undefined,
  );
  return {
    sources: named ?? usable,
    remarks: worthSaying.map(({ source, message }) => paragraph(`${source} cannot be used. ${message}`)),
  };
}

import { type Causes, type DiagnosisSubmission, InputError, RootCause } from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { pitchText } from "@ideasmith/rubrics";
import {
  bareDossier,
  dimensionNamed,
  PROFILE_FILE,
  type PrivacyGate,
  readFolder,
  type Subject,
  writeProfile,
} from "@ideasmith/workspace";
import type { Context } from "../context.ts";
import type { Given } from "../idea-given.ts";

export function causesOf({ flags }: Context): Causes {
  const entries = (flags.cause ?? []).map((given) => {
    const [name = "", type = ""] = given.split("=");
    const [dimension, cause] = [
      dimensionNamed(name),
      RootCause.safeParse(type.trim().toLowerCase().replace("_", "-")).data,
    ];
    if (dimension && cause) return [dimension, cause];
    throw new InputError(`--cause ${given} is not understood.`, {
      hint: `Give DIMENSION=TYPE, such as demand=addressable. The types are ${RootCause.options.join(", ")}.`,
    });
  });
  return Object.fromEntries(entries);
}

export const diagnosingOf = (context: Context): Pick<DiagnosisSubmission, "cause" | "pivots" | "force"> => ({
  cause: causesOf(context),
  pivots: context.flags.pivots,
  force: context.flags.force,
});

const PROFILE_QUESTIONS = [
  "What can you build or do yourself, and how well do you know this field?",
  "Which of the people who would buy this can you reach today?",
  "How much time and money can you give it?",
];

async function offerProfile({ cwd, terminal }: Context): Promise<void> {
  terminal.tell([
    paragraph(
      `Founder fit needs a profile of you. It is kept in ${PROFILE_FILE}, and goes to the model but to no search.`,
    ),
  ]);
  if (!(await terminal.confirm("Answer three questions to make one?"))) return;
  const answers: [string, string][] = [];
  for (const question of PROFILE_QUESTIONS) answers.push([question, await terminal.text(question)]);
  const given = answers.filter(([, answer]) => answer);
  if (given.length > 0) writeProfile(cwd, given);
}

async function read(gate: PrivacyGate, given: Given | undefined): Promise<Subject> {
  if (given && "folder" in given) return readFolder(gate, given.folder);
  const dossier = await bareDossier(gate);
  if (!given || "text" in given) return { idea: given?.text ?? "", dossier };
  const { slug, support } = given.discovered;
  return { idea: pitchText(given.discovered), dossier: { ...dossier, slug, findings: support.slice(0, 20) } };
}

/** What a diagnosis starts from. Where scores are to be made, a person without a profile is offered one first. */
export async function subjectFor(context: Context, given: Given | undefined): Promise<Subject> {
  const { gate, terminal, flags } = context;
  const subject = await read(gate, given);
  const { scores, grounds } = subject.dossier;
  if (scores || grounds.founder_market_fit || !terminal.interactive || flags.yes || flags.estimate || flags.offline)
    return subject;
  await offerProfile(context);
  return read(gate, given);
}

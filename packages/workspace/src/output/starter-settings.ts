import { DEFAULT_AXES } from "@ideasmith/rubrics";
import { SETTINGS_FILE } from "../input/settings-file.ts";
import { writeIfMissing } from "./write.ts";

const axes = DEFAULT_AXES.map(({ name, aim }) => `  # - name: ${name}\n  #   aim: ${JSON.stringify(aim)}`).join("\n");

const STARTER = `## Ideasmith's settings. Remove the "# " before a line to use it.
## Flags and the environment override this file. Keys come only from the environment, or from .env.

## Who you are: skills, cash, time, ambition and country. It takes the place of memory/user_profile.md.
# founder: A nurse in Ireland with 10,000 euros and ten hours a week, who wants a side income.

## The model for every role, another one to judge, and a cheaper one for openings and rebuttals.
# model: claude-opus-5-5
# judgeModel: claude-sonnet-5-5
# debateModel: claude-haiku-5-5

## One seat at a time: intake, contender, debate, judge, match, panel1, panel2, panel3, evaluator.
## Effort is low, medium, high, xhigh or max.
# models:
#   contender: { effort: medium }
#   panel3: { model: claude-sonnet-5-5 }

## An OpenAI-compatible server, for every model whose name does not start with "claude-".
# endpoint: http://127.0.0.1:11434/v1

## What the model named "local" is: a GGUF file, or hf:OWNER/REPO/FILE.
# localModel: models/my-model.gguf

## USD for a million tokens. A cap in dollars needs a price for every model, which is 0 for a free one.
# prices:
#   my-model: { input: 1, output: 5, cacheRead: 0.1 }

## The cap on each run. The default has room for some repairs, and for one interruption.
# maxUsd: 5
# maxCalls: 87

## The language of all prose. The default is that of the idea.
# language: English

## Calls at once for each role, and how long to bear with an overloaded server.
# slots: 8
# patienceSeconds: 60

## The most that \`ideasmith watch\` may spend in a calendar month.
# watch: { monthlyUsd: 30, monthlyCalls: 500 }

research:
  ## Hosts on a private network from which your own feeds and pages may be read.
  # allowPrivate: [intranet.example]
  ## Each source's lookups in one run, its calls a second, and how long it may take.
  # sources:
  #   exa: { budget: 24, perSecond: 2, timeoutSeconds: 60 }
  #   perplexity: { effort: medium }

forge:
  # mode: lite
  # judging: both-orders
  # panel: true
  # constraints:
  #   - No outside funding
  ## Exactly eight, in seeding order. Lite mode takes numbers 1, 2, 4 and 8.
  # axes:
${axes}
`;

/** Says whether it wrote the file. */
export const writeStarterSettings = (folder: string): boolean => writeIfMissing(folder, SETTINGS_FILE, () => STARTER);

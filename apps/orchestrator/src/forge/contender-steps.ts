import type { Contender } from "@ideasmith/protocol";
import { BRACKETS, required, rewordedBy, seedingsOf } from "@ideasmith/rubrics";
import { briefOf, type ForgeContext } from "./forge-context.ts";

async function write(forge: ForgeContext, id: number, avoid: string[]): Promise<Contender> {
  const axis = required(forge.request.axes[id - 1], `axis ${id}`);
  const variant = await forge.effects.perform(avoid.length > 0 ? `variant-${id}-again` : `variant-${id}`, {
    kind: "variant",
    input: { brief: briefOf(forge), axis, avoid },
  });
  return { id, axis: axis.name, ...variant, rewords: null };
}

type Contenders = Pick<ForgeContext, "contenders">;

export async function writeVariants(forge: ForgeContext): Promise<Contenders> {
  return { contenders: await Promise.all(seedingsOf(forge.request.mode).map((id) => write(forge, id, []))) };
}

/** Of two variants that reword each other, the higher number is asked once more, and shown what to avoid. */
export async function pushApart(forge: ForgeContext): Promise<Contenders> {
  const again = forge.contenders.map((contender) => {
    const avoid = rewordedBy(contender, forge.contenders).map(({ text }) => text);
    return avoid.length > 0 ? write(forge, contender.id, avoid) : contender;
  });
  return { contenders: await Promise.all(again) };
}

export async function draw({ effects, request, intake, contenders: all }: ForgeContext): Promise<Contenders> {
  const contenders = all.map((one) => ({ ...one, rewords: rewordedBy(one, all)[0]?.id ?? null }));
  const { name } = required(intake, "the intake");
  await effects.note("draw", { kind: "draw", name, contenders, bracket: BRACKETS[request.mode] });
  return { contenders };
}

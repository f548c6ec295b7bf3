import type { BracketMatch, Contender } from "@ideasmith/protocol";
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

export function writeVariants(forge: ForgeContext): Promise<Contender[]> {
  return Promise.all(seedingsOf(forge.request.mode).map((id) => write(forge, id, [])));
}

/** Of two variants that reword each other, the higher number is asked once more, and shown what to avoid. */
export function pushApart(forge: ForgeContext): Promise<Contender[]> {
  return Promise.all(
    forge.contenders.map((contender) => {
      const avoid = rewordedBy(contender, forge.contenders).map(({ text }) => text);
      return avoid.length > 0 ? write(forge, contender.id, avoid) : contender;
    }),
  );
}

export async function draw(forge: ForgeContext): Promise<{ contenders: Contender[]; bracket: BracketMatch[] }> {
  const { contenders, bracket } = await forge.effects.note("draw", {
    kind: "draw",
    name: required(forge.intake, "the intake").name,
    contenders: forge.contenders.map((one) => ({ ...one, rewords: rewordedBy(one, forge.contenders)[0]?.id ?? null })),
    bracket: BRACKETS[forge.request.mode],
  });
  return { contenders, bracket };
}

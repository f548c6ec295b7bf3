import { fromPromise, type PromiseActorLogic } from "xstate";

/** An async function of a machine's context, as an actor that the machine can invoke. */
export function step<Context, Output>(work: (context: Context) => Promise<Output>): PromiseActorLogic<Output, Context> {
  return fromPromise(({ input }) => work(input));
}

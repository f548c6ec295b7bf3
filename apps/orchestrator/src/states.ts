import type { AnyStateMachine, AnyStateNodeConfig, InputFrom, OutputFrom } from "xstate";
import { assign, enqueueActions, fromPromise } from "xstate";

/** XState types a state by the whole of its machine, so a machine is shown only this much of one made here. */
type State = Pick<AnyStateNodeConfig, "description">;

type Work<Context> = (context: Context) => Promise<Partial<Context> | undefined>;

/** The three kinds of state in which a machine works. Each puts what it gains into the context. */
interface States<Context> {
  /** A straight line of calls. */
  step(work: Work<Context>[], next: string): State;
  child<Child extends AnyStateMachine>(
    machine: Child,
    input: (context: Context) => InputFrom<Child>,
    keep: (output: OutputFrom<Child>, context: Context) => Partial<Context>,
    next: string,
  ): State;
  /** Starts each child as soon as `ready` names it, and stays until the guard of `next` holds. */
  fanOut<Child extends AnyStateMachine>(
    machine: Child,
    ready: (context: Context) => [id: string, input: InputFrom<Child>][],
    keep: (output: OutputFrom<Child>, context: Context) => Partial<Context>,
    next: { guard: string; target: string },
  ): State;
}

export function statesOf<Context extends object>(): States<Context> {
  const keeping = <Output>(keep: (output: Output, context: Context) => Partial<Context>): AnyStateNodeConfig["entry"] =>
    assign(({ context, event }) => keep(event.output, context as Context));

  async function inOrder(work: Work<Context>[], before: Context): Promise<Context> {
    let context = before;
    for (const one of work) context = { ...context, ...(await one(context)) };
    return context;
  }

  return {
    step: (work, target): AnyStateNodeConfig => ({
      invoke: {
        src: fromPromise(({ input }: { input: Context }) => inOrder(work, input)),
        input: ({ context }: { context: Context }) => context,
        onDone: { target, actions: keeping((context: Context) => context) },
      },
    }),
    child: (machine, input, keep, target): AnyStateNodeConfig => ({
      description: `runs ${machine.id}`,
      invoke: {
        src: machine,
        input: ({ context }: { context: Context }) => input(context),
        onDone: { target, actions: keeping(keep) },
      },
    }),
    fanOut(machine, ready, keep, next): AnyStateNodeConfig {
      const begin = enqueueActions(({ context: { begun = [], ...context }, enqueue }) => {
        const children = ready(context as Context);
        for (const [id, input] of children) if (!begun.includes(id)) enqueue.spawnChild(machine, { id, input });
        enqueue.assign({ begun: children.map(([id]) => id) });
      });
      const on = { "xstate.done.actor.*": { actions: [keeping(keep), begin] } };
      return { description: `runs each ${machine.id}`, entry: begin, on, always: next };
    },
  };
}

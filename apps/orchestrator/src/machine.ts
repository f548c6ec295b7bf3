import {
  type AnyStateMachine,
  type AnyStateNodeConfig,
  assign,
  createActor,
  createMachine,
  enqueueActions,
  fromPromise,
  toPromise,
} from "xstate";

declare const SIGNATURE: unique symbol;

export type Machine<Input, Output> = AnyStateMachine & { [SIGNATURE]?: (input: Input) => Output };

type State = AnyStateNodeConfig;

type Work<Context> = (context: Context) => Promise<Partial<Context> | undefined>;

/** The three kinds of state in which a machine works. Each puts what it gains into the context. */
interface States<Context> {
  /** A straight line of calls. */
  step(work: Work<Context>[], next: string): State;
  child<Input, Output>(
    machine: Machine<Input, Output>,
    input: (context: Context) => NoInfer<Input>,
    keep: (output: Output, context: Context) => Partial<Context>,
    next: string,
  ): State;
  /** Starts each child as soon as `ready` names it, and stays until the guard of `next` holds. */
  fanOut<Input, Output>(
    machine: Machine<Input, Output>,
    ready: (context: Context) => [id: string, input: NoInfer<Input>][],
    keep: (output: Output, context: Context) => Partial<Context>,
    next: { guard: string; target: string },
  ): State;
}

function createStates<Context extends object>(): States<Context> {
  const keeping = <Output>(keep: (output: Output, context: Context) => Partial<Context>): State["entry"] =>
    assign(({ context, event }) => keep(event.output, context as Context));

  async function inOrder(work: Work<Context>[], before: Context): Promise<Context> {
    let context = before;
    for (const one of work) context = { ...context, ...(await one(context)) };
    return context;
  }

  return {
    step: (work, target) => ({
      invoke: {
        src: fromPromise(({ input }: { input: Context }) => inOrder(work, input)),
        input: ({ context }: { context: Context }) => context,
        onDone: { target, actions: keeping((context: Context) => context) },
      },
    }),
    child: (machine, input, keep, target) => ({
      description: `runs ${machine.id}`,
      invoke: {
        src: machine,
        input: ({ context }: { context: Context }) => input(context),
        onDone: { target, actions: keeping(keep) },
      },
    }),
    fanOut(machine, ready, keep, next) {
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

interface Definition<Input, Context, Output> {
  start(input: Input): Context;
  guards: Record<string, (context: Context) => boolean>;
  /** The first is the initial one. */
  states(make: States<Context>): Record<string, State>;
  output(context: Context): Output;
}

/** A decision: the target of the first guard that holds, or else `otherwise`. */
export const branch = (targets: Record<string, string>, otherwise: string): State => ({
  always: [...Object.entries(targets).map(([guard, target]) => ({ guard, target })), { target: otherwise }],
});

/** For a child that takes its parent's context, or whose output is kept as it is. */
export const same = <Value>(value: Value): Value => value;

export const END: State = { type: "final" };

export function defineMachine<Input, Context extends object, Output>(
  id: string,
  { start, guards, states: build, output }: Definition<Input, Context, Output>,
): Machine<Input, Output> {
  const states = build(createStates<Context>());
  const onContext =
    <Value>(read: (context: Context) => Value) =>
    ({ context }: { context: object }): Value =>
      read(context as Context);
  return createMachine(
    {
      id,
      initial: Object.keys(states)[0],
      states,
      context: ({ input }: { input: unknown }) => start(input as Input),
      output: onContext(output),
    },
    { guards: Object.fromEntries(Object.entries(guards).map(([name, holds]) => [name, onContext(holds)])) },
  );
}

export const runMachine = <Input, Output>(machine: Machine<Input, Output>, input: NoInfer<Input>): Promise<Output> =>
  toPromise(createActor(machine, { input }).start());

import type { JsMsg, OrderedConsumerOptions } from "@nats-io/jetstream";
import type { Broker } from "./broker.ts";

/** With the client's defaults, a reader stalls for 45 seconds after the broker restarts. */
const PULLING = { expires: 5_000, idle_heartbeat: 1_000, max_messages: 500 };

interface Reader {
  onMessage(message: JsMsg): void;
  onError(error: unknown): void;
}

/** Resolves, with a way to stop, once what was stored at the start has been delivered. */
export async function readStream(
  { js, persist }: Broker,
  stream: string,
  options: Partial<OrderedConsumerOptions>,
  { onMessage, onError }: Reader,
): Promise<() => void> {
  const consumer = await persist(() => js.consumers.get(stream, { ...options, inactive_threshold: 30_000 }));
  let stored = (await consumer.info(true)).num_pending;
  const messages = await consumer.consume(PULLING);
  const stop = (): void => {
    messages.stop();
    // The broker drops an idle consumer by itself, so a failure here leaves nothing behind for long.
    consumer.delete().catch(() => {});
  };

  return new Promise((caughtUp, fail) => {
    const deliver = async (): Promise<void> => {
      if (stored === 0) caughtUp(stop);
      for await (const message of messages) {
        onMessage(message);
        if (--stored === 0 || message.info.pending === 0) caughtUp(stop);
      }
    };
    deliver().catch((error: unknown) => {
      stop();
      fail(error);
      onError(error);
    });
  });
}

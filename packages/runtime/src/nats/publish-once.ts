import { SetupError } from "@ideasmith/protocol";
import { JetStreamApiError } from "@nats-io/jetstream";
import type { Broker } from "./broker.ts";

/** "Wrong last sequence", from one server and from a cluster. */
const SUBJECT_TAKEN = [10071, 10164];
const HEADER_BYTES = 256;

/** Stores the text unless its subject already holds a message. A repeat after a lost answer finds its own first copy. */
export function publishOnce({ connection, js, persist }: Broker, subject: string, text: string): Promise<boolean> {
  const [size, limit] = [Buffer.byteLength(text), connection.info?.max_payload ?? 2 ** 20];
  if (size + HEADER_BYTES > limit) {
    const message = `${subject} would take ${size} bytes, and the broker's limit is ${limit}.`;
    return Promise.reject(new SetupError(message, { code: "too-large", hint: "Raise max_payload on the broker." }));
  }
  return persist(() =>
    js.publish(subject, text, { expect: { lastSubjectSequence: 0 } }).then(
      () => true,
      (error: unknown) => {
        if (error instanceof JetStreamApiError && SUBJECT_TAKEN.includes(error.code)) return false;
        throw error;
      },
    ),
  );
}

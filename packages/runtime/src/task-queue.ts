import type { Role, Ticket, TryAddress } from "@ideasmith/protocol";

export interface Delivery {
  address: TryAddress;
  /** Throws if the ticket is not one that this version can read. */
  read(): Ticket;
  /** How many agents took this ticket before, and never answered. */
  abandoned: number;
  /** Takes the ticket off the queue for good. */
  acknowledge(): Promise<void>;
  /** Hands the ticket back, for another agent. */
  release(): void;
}

/** Tickets on their way to the agents of each role, first in, first out. */
export interface TaskQueue {
  /** A ticket that is still queued or being worked on is not added again. */
  put(address: TryAddress, ticket: Ticket): Promise<void>;
  /** Waits for the role's next ticket. Gives nothing once `signal` aborts. */
  take(role: Role, signal: AbortSignal): Promise<Delivery | undefined>;
}

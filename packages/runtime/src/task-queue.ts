import type { Role, Ticket } from "@ideasmith/protocol";

export interface Delivery {
  ticket: Ticket;
  /** Takes the ticket off the queue for good. */
  acknowledge(): Promise<void>;
}

/** Tickets on their way to the agents of each role, first in, first out. */
export interface TaskQueue {
  /** A ticket that is still queued or being worked on is not added again. */
  put(ticket: Ticket): Promise<void>;
  /** Waits for the role's next ticket. Gives nothing once `signal` aborts. */
  take(role: Role, signal: AbortSignal): Promise<Delivery | undefined>;
}

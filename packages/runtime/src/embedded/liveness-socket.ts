import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * A sign that a driver is alive: a local socket that the system closes the moment its process dies.
 * A lock file would outlive a kill, and a process id can belong to a zombie or to another program.
 */
export interface LivenessSocket {
  name: string;
  close(): void;
}

function addressOf(name: string): string {
  if (process.platform === "linux") return `\0ideasmith-${name}`;
  return process.platform === "win32" ? `\\\\.\\pipe\\ideasmith-${name}` : `/tmp/ideasmith-${name}.sock`;
}

export async function openLivenessSocket(): Promise<LivenessSocket> {
  const name = randomBytes(8).toString("hex");
  const server = createServer((socket) => socket.destroy()).listen(addressOf(name));
  await once(server, "listening");
  return { name, close: () => void server.close() };
}

export function isAlive(name: string): Promise<boolean> {
  const socket = connect(addressOf(name));
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

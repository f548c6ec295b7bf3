import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";

export interface FakeProxy {
  url: string;
  /** For NODE_EXTRA_CA_CERTS. */
  certificate: string;
  /** The host and port of every tunnel that was asked for. */
  tunnels: string[];
  close(): void;
}

/** A proxy behind which each host name is a server on loopback. On port 443 it speaks TLS for that server. */
export async function startFakeProxy(folder: string, hosts: Record<string, string>): Promise<FakeProxy> {
  const [key, certificate] = [join(folder, "proxy.key"), join(folder, "proxy.pem")];
  const names = `subjectAltName=${Object.keys(hosts).map((host) => `DNS:${host}`)}`;
  const kind = ["-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=proxy"];
  execFileSync("openssl", ["req", ...kind, "-addext", names, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const credentials = { isServer: true, key: readFileSync(key), cert: readFileSync(certificate) };

  const tunnels: string[] = [];
  const server = createServer().on("connect", ({ url = "" }, socket) => {
    tunnels.push(url);
    const [host = "", port] = url.split(":");
    const behind = hosts[host];
    socket.on("error", () => {});
    if (!behind) return void socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const client = port === "443" ? new TLSSocket(socket, credentials).on("error", () => {}) : socket;
    const upstream = connect(Number(new URL(behind).port), "127.0.0.1").on("error", () => {});
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, certificate, tunnels, close: () => void server.close() };
}

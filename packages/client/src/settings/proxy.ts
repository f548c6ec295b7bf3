import { badField } from "@ideasmith/protocol";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Sends the process's requests through `HTTPS_PROXY` and `HTTP_PROXY`, which Node's own `fetch` ignores.
 * It tidies those variables in every one of `envs`, since libraries and child processes read them too.
 */
export async function useProxy(...envs: Record<string, string | undefined>[]): Promise<void> {
  const [env = {}] = envs;
  const set = (name: string, value: string): void => {
    for (const one of envs) one[name] = one[name.toLowerCase()] = value;
  };
  const proxies = ["HTTPS_PROXY", "HTTP_PROXY"].flatMap((name) => {
    const given = env[name.toLowerCase()] || env[name];
    if (!given) return [];
    const url = given.includes("://") ? given : `http://${given}`;
    if (!URL.canParse(url)) throw badField(name, "must be a URL, such as http://proxy.example:3128");
    set(name, url);
    return new URL(url);
  });
  if (proxies.length === 0) return;

  // A proxy on another machine cannot reach a server on this one, and should not see what is meant for it.
  const exempt = env.no_proxy || env.NO_PROXY || "";
  if (exempt !== "*" && proxies.some(({ hostname }) => !LOOPBACK.includes(hostname))) {
    set("NO_PROXY", [exempt, ...LOOPBACK].filter(Boolean).join(","));
  }
  const { EnvHttpProxyAgent, setGlobalDispatcher } = (await import("undici")).default;
  setGlobalDispatcher(new EnvHttpProxyAgent());
}

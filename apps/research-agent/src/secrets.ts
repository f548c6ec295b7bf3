import { type ResearchAccess, SECRET_NAME } from "@ideasmith/workspace";

const IN_A_QUERY = /([?&][\w-]{0,40}(?:key|token|secret)=)[^&\s"']+/gi;

/** Shorter than this, a key is a placeholder, and blanking it would only garble the message. */
const SHORTEST = 6;

const secretsAmong = (values: Record<string, string | undefined>): string[] =>
  Object.entries(values).flatMap(([name, value]) =>
    value && SECRET_NAME.test(name) ? [value.trim().replace(/^(Bearer|Basic) /i, "")] : [],
  );

/** Servers echo keys in their errors, and errors are stored and sent on. */
export function keyRemover({ env, servers }: Pick<ResearchAccess, "env" | "servers">): (text: string) => string {
  const ofServers = Object.values(servers?.entries ?? {}).flatMap((entry) =>
    "url" in entry
      ? [...secretsAmong(entry.headers), ...secretsAmong(Object.fromEntries(new URL(entry.url).searchParams))]
      : [...secretsAmong(entry.env), ...entry.args.filter((_, index) => SECRET_NAME.test(entry.args[index - 1] ?? ""))],
  );
  const keys = [...secretsAmong(env), ...ofServers]
    .filter((key) => key.length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
  return (text) => keys.reduce((rest, key) => rest.replaceAll(key, "[key]"), text).replace(IN_A_QUERY, "$1[key]");
}

import { parse as parseToml } from "smol-toml";
import { z } from "zod";

const Names = z.union([z.array(z.string()), z.record(z.string(), z.unknown()).transform(Object.keys)]).catch([]);
const Section = z
  .object({ name: z.string().optional(), description: z.string().optional(), dependencies: Names })
  .catch({ dependencies: [] });

export interface Manifest {
  name?: string | undefined;
  description?: string | undefined;
  dependencies: string[];
}

const matches = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, name = ""]) => name);

/** By file name, how to read the libraries that a product depends on. */
export const MANIFESTS: Record<string, (text: string) => Manifest> = {
  "package.json": (text) => Section.parse(JSON.parse(text)),
  "pyproject.toml": (text) => {
    const project = Section.parse(parseToml(text).project);
    return { ...project, dependencies: matches(project.dependencies.join("\n"), /^([\w.-]+)/gm) };
  },
  "Cargo.toml": (text) => {
    const cargo = parseToml(text);
    return { ...Section.parse(cargo.package), dependencies: Names.parse(cargo.dependencies) };
  },
  "requirements.txt": (text) => ({ dependencies: matches(text, /^([A-Za-z][\w.-]*)/gm) }),
  "go.mod": (text) => ({ dependencies: matches(text, /^(?:require)?[ \t]+([^\s/]+\/\S+) v\S+$/gm) }),
  Gemfile: (text) => ({ dependencies: matches(text, /^gem ["']([^"']+)/gm) }),
};

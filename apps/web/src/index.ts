export { EXAMPLE_JOURNAL } from "./assets.ts";
export type { Desk, Quote } from "./desk.ts";
export { servePage } from "./server/serve.ts";
export { fileToShare } from "./share.tsx";

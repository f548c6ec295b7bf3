export { servePage } from "./server/serve.ts";
export { fileToShare } from "./share.tsx";

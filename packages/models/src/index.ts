import type { EndpointAccess } from "./access.ts";

export { type Access, routeOf } from "./access.ts";
export {
  DEFAULT_LOCAL_MODEL,
  type Download,
  fetchLocal,
  isOnHub,
  missingDownloads,
  shortName,
} from "./local/download.ts";
export { askingHandlers, type Models, openModels } from "./models.ts";
export { priceList } from "./prices.ts";

export async function modelsServedAt(access: EndpointAccess): Promise<string[]> {
  return (await import("./backends/endpoint.ts")).modelsServedAt(access);
}

export const CONFIG_FILE = ".factory/discovery-config.yaml";
export const REGISTRY_FILE = ".factory/product-registry.yaml";
export const STATE_FILE = ".factory/STATE.md";
export const BRIEF_TEMPLATE = "templates/idea-brief-template.md";

export const DISCOVERY_FOLDER = ".factory/discovery";
export const CACHE_FILE = `${DISCOVERY_FOLDER}/research-cache.json`;
export const WATCH_FILE = `${DISCOVERY_FOLDER}/watch.json`;

/** What stands between these in `STATE.md` is Ideasmith's. All else is the user's. */
export const BACKLOG_MARKS = ["<!-- ideasmith:backlog -->", "<!-- /ideasmith:backlog -->"] as const;

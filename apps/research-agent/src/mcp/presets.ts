import type { Mapping } from "@ideasmith/workspace";

/** Mappings for known servers, as a user could write them in the settings. */
export const PRESETS: Partial<Record<string, Mapping>> = {
  // reddit-mcp-buddy
  reddit: {
    tool: "search_reddit",
    offers: ["community"],
    arguments: { query: "{keywords}", time: "year", limit: 10 },
    items: "results",
    url: "permalink",
    title: "title",
    text: ["title", "content"],
    date: "created_utc",
    author: "author",
    error: "error",
  },
  // api.builtwith.com/mcp
  builtwith: {
    tool: "domain-lookup",
    offers: ["stack"],
    arguments: { domain: "{domain}" },
    url: "https://builtwith.com/{domain}",
    text: "Name",
    error: "error",
  },
  // Cyreslab-AI/crunchbase-mcp-server
  crunchbase: {
    tool: "search_companies",
    offers: ["companies"],
    arguments: { query: "{keywords}", limit: 10 },
    url: "website_url",
    title: "name",
    text: "short_description",
    error: "error",
  },
  // product-hunt-mcp
  producthunt: {
    tool: "get_posts",
    offers: ["launches"],
    arguments: { topic: "{topic}", posted_after: "{since}" },
    items: "data.posts",
    url: "node.url",
    title: "node.name",
    text: ["node.tagline", "node.description"],
    date: "node.createdAt",
    author: "node.user.username",
    error: "error",
  },
};

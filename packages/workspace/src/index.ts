export { withFiles, writeReportFiles } from "./forge/report-files.ts";
export { contenderName, resultBlocks } from "./forge/result-blocks.ts";
export { marginText, transcriptBlocks } from "./forge/transcript-blocks.ts";
export { ideaFrom, readIdea, readIdeaList } from "./input/idea.ts";
export { EndpointUrl, readSettingsFile, SETTINGS_FILE, type SettingsFile, Slots } from "./input/settings-file.ts";
export { counted, dollars, spendText } from "./output/amounts.ts";
export * from "./output/blocks.ts";
export { toMarkdown } from "./output/markdown.ts";
export { writeStarterSettings } from "./output/starter-settings.ts";

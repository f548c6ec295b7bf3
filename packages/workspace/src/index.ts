export {
  bareDossier,
  PROFILE_FILE,
  readFolder,
  readFolderIdea,
  type Subject,
  writeProfile,
} from "./diagnosis/dossier.ts";
export { writeDiagnosis } from "./diagnosis/filing.ts";
export { folderMeant, ideaFolders, rememberFolder } from "./diagnosis/folders.ts";
export { dimensionNamed } from "./diagnosis/scores-file.ts";
export { storedEvidence } from "./diagnosis/stored-evidence.ts";
export * from "./discovery/index.ts";
export { ideaFrom, readIdea } from "./input/idea.ts";
export { readIdeaList } from "./input/idea-list.ts";
export { readFile } from "./input/read-text.ts";
export type { Mapping, ResearchSettings } from "./input/research-settings.ts";
export { readServerList, type ServerEntry, type ServerList } from "./input/server-list.ts";
export { EndpointUrl, readSettingsFile, SETTINGS_FILE, type SettingsFile, Slots } from "./input/settings-file.ts";
export { dayWritten } from "./input/written-date.ts";
export { toMarkdown } from "./output/markdown.ts";
export { writeStarterSettings } from "./output/starter-settings.ts";
export { makeStoreFolder, STORE_FOLDER, whileWriting, withLock } from "./output/store.ts";
export { writeIfMissing } from "./output/write.ts";
export { fileChainSoFar } from "./pipeline/filing.ts";
export { Gate, screened } from "./privacy/gate.ts";
export { SECRET_MARK, SECRET_NAME } from "./privacy/secrets.ts";
export { fileReport, isUnfiled, presentationOf } from "./reports.ts";
export { resultsSoFar } from "./runs/so-far.ts";
export * from "./wording.ts";

// The part of this package that touches no file, so that the page words a report as the terminal does.
export { causeBlocks, evidenceBlocks, headlineBlocks, scoreText, severityText } from "./diagnosis/blocks.ts";
export { ideaBlocks, kindText, routeText, shareText, standingText } from "./discovery/output/idea-blocks.ts";
export { closingBlocks, historyBlocks, ideaTable, supportIn } from "./discovery/output/report-blocks.ts";
export { comparisonBlocks, controlBlocks, evalBlocks, measureBlocks, rateText, trialBlocks } from "./eval/blocks.ts";
export { sourceBlocks } from "./forge/evidence-blocks.ts";
export { contenderName, howItWasMade, outcomeBlocks, whatIsNotKnown } from "./forge/result-blocks.ts";
export {
  capitalised,
  closingCheck,
  editBlocks,
  intentBlocks,
  marginText,
  votesBlocks,
} from "./forge/transcript-blocks.ts";
export { capText, costText, dollars, spendText } from "./output/amounts.ts";
export * from "./output/blocks.ts";
export { citationItem, findingBlocks } from "./output/finding-blocks.ts";
export { memoBlocks } from "./pipeline/memo.ts";
export * from "./runs/standing.ts";
export * from "./runs/summary.ts";

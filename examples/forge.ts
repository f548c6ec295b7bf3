// Forges one idea through the library. It spends up to the estimate's cap.
import { createClient, SetupError } from "ideasmith";

const client = await createClient();
try {
  const idea = "A shared tool shed for apartment blocks, unlocked by phone";
  const request = { kind: "forge", idea, mode: "lite" } as const;
  const estimate = await client.estimate(request);
  console.log(`${estimate.calls} calls, for at most $${estimate.maxUsd}`);

  const run = await client.start({ ...request, maxUsd: estimate.maxUsd });
  run.onProgress(({ spend, expectedCalls }) => console.error(`${spend.calls} of ${expectedCalls} calls`));
  const report = await run.result();
  if (report.status === "completed") console.log(`${report.slug}: ${report.result.idea}`);
  else console.log(`The run is ${report.status}: ${report.reason}`);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.code, error.message, error.problem.hint);
} finally {
  await client.close();
}

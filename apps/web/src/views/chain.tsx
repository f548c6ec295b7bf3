import { type ChainReport, type ChainRequest, forgesIn, notesOf, partOf, type RunState } from "@ideasmith/protocol";
import { memoBlocks } from "@ideasmith/reports";
import { ideaStage, required } from "@ideasmith/rubrics";
import { Fragment, type ReactNode } from "react";
import { each } from "./blocks.tsx";
import { Diagnosis } from "./diagnosis.tsx";
import { Discovery } from "./discovery/discovery.tsx";
import { Assessment, Memo, Tournament } from "./forge/forge.tsx";

interface Props {
  state: RunState;
  report?: ChainReport;
  driven: boolean;
}

/** The memo first, and under it each stage that it rests on. */
export function Chain({ state, report, driven }: Props): ReactNode {
  const [discovered] = notesOf(state, "discovered");
  const { top } = required(state.requested, "the request").request as ChainRequest;
  const names = Array.from({ length: top ?? 1 }, (_, place) => ideaStage(place));
  return (
    <>
      {report && <Memo blocks={memoBlocks(report)} forges={forgesIn(report)} />}
      {names.map((name, index) => (
        <Fragment key={name}>
          {each(notesOf(partOf(state, name), "diagnosed"), ({ report: diagnosis }) => (
            <>
              <h2 className="stage">Diagnosis of {diagnosis.idea_slug}</h2>
              <Diagnosis report={diagnosis} name={name} />
            </>
          ))}
          <Assessment state={partOf(state, `${name}-forge`)} />
          <Tournament
            state={partOf(state, `${name}-forge`)}
            report={report?.ideas[index]?.forge}
            driven={driven}
            name={name}
          />
        </Fragment>
      ))}
      {discovered && (
        <>
          <h2 className="stage">Discovery</h2>
          <Discovery report={discovered.report} />
        </>
      )}
    </>
  );
}

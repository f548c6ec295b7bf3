import { type Block, hasContent, type Item, inert } from "@ideasmith/reports";
import { wordDiff } from "@ideasmith/rubrics";
import { Children, type ReactNode } from "react";

/** Keys a list by position, which suits one that is never reordered. */
export const each = <Value,>(values: readonly Value[], render: (value: Value, index: number) => ReactNode): ReactNode =>
  Children.toArray(values.map(render));

function Link({ to }: { to: string }): ReactNode {
  if (!/^https?:\/\//i.test(to) || !URL.canParse(to)) return null;
  return (
    <a className="source" href={to} target="_blank" rel="noreferrer">
      {new URL(to).host}
    </a>
  );
}

const Line = ({ label, text, link }: Item): ReactNode => (
  <>
    {label && <strong>{inert(label)}: </strong>}
    {inert(text)} {link && <Link to={link} />}
  </>
);

const TAGS = { kept: "span", removed: "del", added: "ins" } as const;

const Diff = ({ before, after }: { before: string; after: string }): ReactNode => (
  <p className="diff" dir="auto">
    {each(wordDiff(before, after), ({ kind, text }) => {
      const Tag = TAGS[kind];
      return <Tag>{inert(text)}</Tag>;
    })}
  </p>
);

const Table = ({ head, rows }: { head: string[]; rows: string[][] }): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: on a narrow screen it scrolls, and a keyboard must be able to do that
  <div className="scrolls" tabIndex={0}>
    <table>
      <thead>
        <tr>
          {each(head, (name) => (
            <th>{inert(name)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {each(rows, (row) => (
          <tr>
            {each(row, (cell) => (
              <td>{inert(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

function render(block: Block): ReactNode {
  switch (block.kind) {
    case "heading":
      return block.level === 3 ? <h3>{inert(block.text)}</h3> : <h2>{inert(block.text)}</h2>;
    case "paragraph":
      return (
        <p dir="auto">
          <Line {...block} />
        </p>
      );
    case "warning":
      return <p className="warning">{inert(block.text)}</p>;
    case "quote":
      return <blockquote dir="auto">{inert(block.text)}</blockquote>;
    case "verbatim":
      return <pre>{inert(block.text)}</pre>;
    case "list":
      return (
        <ul>
          {each(block.items, (item) => (
            <li dir="auto">
              <Line {...item} />
            </li>
          ))}
        </ul>
      );
    case "diff":
      return <Diff {...block} />;
    case "table":
      return <Table {...block} />;
  }
}

export const Blocks = ({ of }: { of: readonly Block[] }): ReactNode => each(of.filter(hasContent), render);

/** Cuts before each main heading, so that a view can place the sections apart. */
export function sectionsOf(blocks: readonly Block[]): Block[][] {
  const starts = blocks.flatMap((block, index) =>
    index === 0 || (block.kind === "heading" && block.level < 3) ? [index] : [],
  );
  return starts.map((start, index) => blocks.slice(start, starts[index + 1]));
}

import "./without-eval.ts";
import "../styles/base.css";
import "../styles/parts.css";
import "../styles/forge.css";
import "../styles/discovery.css";
import "../styles/forms.css";
import "../styles/numbers.css";
import "../styles/print.css";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { Mark } from "../views/mark.tsx";
import { NewJob } from "./new-job.tsx";
import { RunListPage } from "./run-list.tsx";
import { RunPage } from "./run-page.tsx";

/** Every link loads the page anew, so the address is all the routing there is. */
function Page({ path }: { path: string }): ReactNode {
  const [, runId] = /^\/runs\/([^/]+)$/.exec(path) ?? [];
  const link = (href: string, text: string): ReactNode => (
    <a href={href} aria-current={path === href ? "page" : undefined}>
      {text}
    </a>
  );
  return (
    <>
      <header className="masthead">
        <a className="brand" href="/">
          <Mark /> Ideasmith
        </a>
        <nav>
          {link("/", "Runs")} {link("/new", "New job")}
        </nav>
      </header>
      <main>{runId ? <RunPage id={runId} /> : path === "/new" ? <NewJob /> : <RunListPage />}</main>
    </>
  );
}

createRoot(document.getElementById("page") as HTMLElement).render(<Page path={location.pathname} />);

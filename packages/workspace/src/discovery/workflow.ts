export const WORKFLOW_FILE = ".github/workflows/ideasmith-discovery.yml";

const expression = (inner: string): string => `$\{{ ${inner} }}`;

/** Exists from before a job spends until what it spent is on the main branch. */
const UNMERGED = "ideasmith-unmerged";
/** Holds the journals of unfinished runs. It is no branch, so no clone fetches it. */
const JOURNALS = "refs/ideasmith/journals";

export const WORKFLOW = `# Runs discovery when it is due or an event has fired, and commits what it found.
# It needs the secret ANTHROPIC_API_KEY, and the variable IDEASMITH_PACKAGE: where npm gets Ideasmith, such as git+https://…
name: Discovery
on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:
concurrency: ideasmith-discovery
permissions:
  contents: write
  issues: write
  discussions: read
jobs:
  discover:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global --install-links "\${PACKAGE:?Set the variable IDEASMITH_PACKAGE}"
        env:
          PACKAGE: ${expression("vars.IDEASMITH_PACKAGE")}
      - name: Spend nothing while an earlier job's spending is not on record
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          refs=$(git ls-remote origin refs/heads/${UNMERGED} ${JOURNALS})
          if [[ $refs == *${UNMERGED}* ]]; then
            git fetch origin ${UNMERGED}
            if [[ $(git log -1 --format=%s FETCH_HEAD) == "Start a discovery job" ]]; then
              echo "::error::A job ended without recording what it spent. Check your bill, then delete the branch ${UNMERGED}."
              exit 1
            fi
            if ! { git merge --no-edit FETCH_HEAD && git push origin HEAD; }; then
              echo "::error::The last result could not be pushed. Merge the branch ${UNMERGED}, then delete it."
              exit 1
            fi
          fi
          if [[ $refs == *${JOURNALS}* ]]; then
            git fetch origin ${JOURNALS}
            git archive FETCH_HEAD | tar -x
          fi
          git push --force origin "$(git commit-tree 'HEAD^{tree}' -p HEAD -m "Start a discovery job"):refs/heads/${UNMERGED}"
          touch .git/ideasmith-started
      - run: ideasmith watch --once --yes --max-usd 8 --monthly-usd 30
        env:
          ANTHROPIC_API_KEY: ${expression("secrets.ANTHROPIC_API_KEY")}
          GITHUB_TOKEN: ${expression("github.token")}
      - name: Record the result, the spending and any unfinished run, also after a failure
        if: always()
        run: |
          [[ -e .git/ideasmith-started ]] || exit 0
          [[ ! -d .factory ]] || git add .factory
          git diff --cached --quiet || git commit -m "Record a discovery run"
          git push --force origin HEAD:refs/heads/${UNMERGED}
          if [[ -d .ideasmith/runs ]]; then
            ideasmith runs --prune --older-than 0 || true
            tree=$(export GIT_INDEX_FILE=.git/ideasmith-index && git add --force .ideasmith && git write-tree)
            git push --force origin "$(git commit-tree "$tree" -m "Keep unfinished runs"):${JOURNALS}"
          fi
          git pull --rebase --autostash
          git push origin HEAD
          git push origin --delete ${UNMERGED}
`;

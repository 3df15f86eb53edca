# For GitHub Actions: copy this to .github/workflows/ in the repository with bundles/ and rendered/.
name: plan
on:
  pull_request:
permissions:
  contents: read
  pull-requests: write
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {path: proposed, persist-credentials: false}
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      # Name your copy of the krm-authentik repository, and pin a commit.
      - uses: actions/checkout@v4
        with: {repository: YOUR-ORG/krm-authentik, ref: YOUR-COMMIT, path: tool, persist-credentials: false}
      - uses: actions/setup-go@v5
        with: {go-version-file: tool/go.mod, cache-dependency-path: tool/go.sum}
      - name: Build krm-authentik
        run: go install ./cmd/krm-authentik
        working-directory: tool

      # The pull request holds its own rendered folder, so the plan compares with the base's.
      - name: Plan
        run: |
          krm-authentik plan proposed/bundles --against base/rendered --format markdown >plan.md
          cat plan.md >>"$GITHUB_STEP_SUMMARY"
      - name: Check that the folder is current
        run: krm-authentik render proposed/bundles -o proposed/rendered --check
      # The token of a pull request from a fork cannot comment; the job's summary has its plan.
      - name: Post the plan
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        run: |
          # A comment takes 65,536 characters. The findings come first, so keep those.
          if [ "$(wc -c <plan.md)" -gt 60000 ]; then
            sed '/^<details>/,$d' plan.md | head -c 60000 | sed '$d' >short.md
            printf '\nThe whole plan is in the summary of this job.\n' >>short.md
            mv short.md plan.md
          fi
          gh pr comment "$PULL_REQUEST" --body-file plan.md --edit-last --create-if-none

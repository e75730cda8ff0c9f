# Binds every agent that works in this repository, on top of each person's own settings.
# A team's policy can only tighten, so it has no allow rules and no context.
rules:
  # Paths start at the directory that holds .omp. They bind shell commands as well as the file tools.
  - path: src/generated
    access: write
    verdict: deny
    reason: These files are generated. Change the schema and run "npm run generate".
    examples: { match: ["src/generated/client.ts"], skip: ["src/client.ts"] }
  - path: db/migrations
    access: write
    verdict: ask
    reason: A migration that has been applied must not change.
  - path: "{.github/workflows,.github/CODEOWNERS}"
    access: write
    verdict: ask
    reason: These decide what is checked before a merge.
  - path: data/customers
    verdict: deny
    reason: Customer data must not reach a model. Use test/fixtures.

  - command: "{npm,pnpm,yarn} publish"
    verdict: deny
    reason: Releases are made by CI, from a tag.
    examples: { match: ["npm run build && npm publish"], skip: ["npm pack"] }
  - command: gh pr merge
    verdict: deny
    reason: A person merges, after review. Open the pull request and stop there.
    examples: { match: ["gh pr merge 12 --squash"], skip: ["gh pr create --fill"] }

  # An MCP tool is named mcp__<server>_<tool>.
  - tool: mcp__linear_{create,update,delete}_*
    verdict: ask
    reason: The whole team sees changes to the tracker.
    examples: { match: ["mcp__linear_delete_issue"], skip: ["mcp__linear_get_issue"] }

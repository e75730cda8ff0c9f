#!/bin/sh
# Usage, in the repository: run-agent.sh 'Fix the failing tests.'
# An earlier step of the job installs the gate with `omp plugin install`, and gives omp a model.
#
# With nobody to ask, every ask is denied. The exit status is 3 if a call was blocked or the gate could not work.
# To let a run pass in which the agent was blocked and found another way, remove --auto-mode-strict.
# The report lists what was blocked. It lies outside the checkout, so that no later step commits it.
set -eu

# With --trusted-extension the repository's omp settings cannot switch the gate off.
# It takes an absolute path, and omp then loads no other extension.
exec omp \
  --trusted-extension "$HOME/.omp/plugins/node_modules/omp-verdict/src/index.ts" \
  --auto-mode-policy "$(dirname "$0")/ci-policy.yaml" \
  --auto-mode-strict \
  --auto-mode-report "${RUNNER_TEMP:-${TMPDIR:-/tmp}}/omp-verdict.json" \
  -p "$1" </dev/null

#!/bin/sh
# Usage, in the repository: run-agent.sh 'Fix the failing tests.'
# An earlier step of the job installs the gate with `omp plugin install`, and gives omp a model.
#
# With nobody to ask, every ask is denied. What was blocked is listed on standard error at the end.
# Blocked calls do not change the exit status, so have a later step check the agent's work.
set -eu

# With --trusted-extension the repository's omp settings cannot switch the gate off.
# It takes an absolute path, and omp then loads no other extension.
exec omp \
  --trusted-extension "$HOME/.omp/plugins/node_modules/omp-verdict/src/index.ts" \
  --auto-mode-policy "$(dirname "$0")/ci-policy.yaml" \
  -p "$1" </dev/null

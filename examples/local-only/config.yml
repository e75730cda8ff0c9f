# omp's own config.yml.
# The judge is the first of these that names a known model: adjudicator, smol, then the session's model.
# With all three local, a typo in one cannot send a call to a hosted model.
modelRoles:
  adjudicator: my-server/qwen3:8b
  smol: my-server/qwen3:8b
  # Leave this out to keep a hosted model for the agent itself.
  default: my-server/qwen3:8b

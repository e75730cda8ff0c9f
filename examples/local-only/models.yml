# omp's own models.yml.
# The model is listed here, not discovered, so that it stays the judge while its server is down.
providers:
  # Any name but "local", which omp has taken for its own small models.
  my-server:
    # Ollama's address. Any server with OpenAI's chat API will do, such as llama.cpp or LM Studio.
    baseUrl: http://127.0.0.1:11434/v1
    api: openai-completions
    auth: none
    # Put the model that you serve here and in omp-verdict.json.
    models:
      - id: qwen3:8b

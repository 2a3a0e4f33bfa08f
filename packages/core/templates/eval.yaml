# The models to test, for: touchstone eval --pack pack.yaml --config eval.yaml

# Any OpenAI-compatible server. This is Ollama's address; LM Studio's is http://localhost:1234/v1.
endpoint:
  base_url: http://localhost:11434/v1
  # api_key: ${MY_API_KEY}  # from the environment
  # api_key_file: ~/.keys/my-provider  # or from a file

models:
  - id: llama3.2:3b # The name that the server knows it by.
    quant: Q4_K_M # Only shown in the scorecard.

  # A model may have a server of its own. A label tells two entries with one id apart.
  # - id: llama3.2:3b
  #   quant: Q8_0
  #   label: llama3.2-q8
  #   endpoint:
  #     base_url: http://localhost:8080/v1

  # A reasoning model needs room to think on top of a prompt's max_tokens. extra_body joins each request.
  # - id: qwen3:8b
  #   reasoning_headroom_tokens: 2000
  #   extra_body: { top_p: 0.9 }

# Each run makes a bundle, which is a folder, in here.
output_dir: ./runs

# To record the server's memory, give part of its command line.
# server_process_match: ollama

# The model that scores the answers, for: touchstone judge --bundle runs/FOLDER --judge-config judge.yaml
# With this file given, `judge --bundle` sends without asking. Choose a stronger model than those under test.

# Any OpenAI-compatible server:
backend: openai
model: qwen3:32b
endpoint:
  base_url: http://localhost:11434/v1
  # api_key: ${JUDGE_API_KEY}  # from the environment; api_key_file names a file
temperature: 0

# Or, in place of the above, the `claude` program with its own login:
# backend: claude-cli
# model: sonnet

# Or the Anthropic API, with ANTHROPIC_API_KEY set:
# backend: anthropic
# model: claude-haiku-4-5

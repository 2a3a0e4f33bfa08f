import type { Endpoint } from '../config/endpoint.js';
import type { Usage } from '../model.js';
import { ModelError } from '../model-error.js';

/** No context is smaller than 2,048 tokens, so a prompt shorter than this always fits. */
const ALWAYS_FITS_CHARACTERS = 6000;
/** Plain English comes to four or five characters a token, and everything else to fewer. */
const IMPLAUSIBLE_CHARACTERS_PER_TOKEN = 7;
const SUSPICIOUS_CHARACTERS_PER_TOKEN = 4.5;

/** Throws if the server read too few tokens to have seen the whole prompt, as Ollama does with a small context. */
export function checkWholePrompt(prompt: string, usage: Usage | undefined, { baseUrl, official }: Endpoint): void {
  if (!usage || official || !wasTruncated(prompt, usage.inputTokens)) return;
  const message = `The server at ${baseUrl} silently truncated the prompt to ${usage.inputTokens} tokens; enlarge its context (for Ollama, OLLAMA_CONTEXT_LENGTH) or set context_tokens to its size.`;
  throw new ModelError('overflow', message, { usage });
}

export function wasTruncated(prompt: string, reportedTokens: number): boolean {
  // A tokeniser takes a long run of spaces or dashes in one bite.
  const characters = prompt.replace(/([^\p{L}\p{N}])\1{1,999}/gu, '$1').length;
  if (characters < ALWAYS_FITS_CHARACTERS) return false;
  const nearestContextSize = 2 ** Math.round(Math.log2(reportedTokens));
  const fillsContext = reportedTokens >= 2000 && Math.abs(nearestContextSize - reportedTokens) <= 4;
  return (
    characters / reportedTokens > (fillsContext ? SUSPICIOUS_CHARACTERS_PER_TOKEN : IMPLAUSIBLE_CHARACTERS_PER_TOKEN)
  );
}

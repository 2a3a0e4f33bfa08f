import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { z } from 'zod';
import type { ModelError } from '../model-error.js';
import { optionalText, saidSchema } from '../openai/openai-backend.js';
import { MAX_REPLY_BYTES, parseJson, replyTooLarge } from '../reply/reply-text.js';
import { splitThinking } from '../reply/thinking.js';

/** What one streamed request gave. Times are seconds since it was sent, and what is unknown is absent. */
export interface ChatAnswer {
  /** The visible answer, or after a failure as much of it as came. */
  readonly text: string;
  readonly reasoning: string;
  readonly error?: ModelError;
  readonly finishReason?: string;
  readonly promptTokens?: number;
  /** Reasoning included. */
  readonly completionTokens?: number;
  readonly reasoningTokens?: number;
  /** Seconds since 1970. */
  readonly startedAt: number;
  readonly seconds: number;
  /** To the first token of either kind. */
  readonly firstTokenAfter?: number;
  readonly firstTextAfter?: number;
  /** How many events carried tokens. A rate needs at least two. */
  readonly pieces: number;
  /** The server counted too few prompt tokens to have read the whole prompt. */
  readonly promptTruncated?: boolean;
}

const tokens = z.number().int().positive().optional().catch(undefined);
const chunkSchema = z.object({
  error: z.unknown().optional(),
  object: optionalText,
  choices: z
    .array(z.object({ finish_reason: optionalText, delta: saidSchema.nullish(), message: saidSchema.nullish() }))
    .nullish(),
  usage: z
    .object({
      prompt_tokens: tokens,
      completion_tokens: tokens,
      completion_tokens_details: z.object({ reasoning_tokens: tokens }).nullish(),
    })
    .nullish()
    .catch(undefined),
});

type Chunk = z.output<typeof chunkSchema>;

/** Collects and times one chat completion. Its clock starts when it is made. */
export class ChatStream {
  /** The server said that the answer is whole. */
  finished = false;
  /** An event that reports an error or cannot be read, as it came. */
  fault?: string;
  /** Some part of the reply was in the API's format. */
  recognised = false;
  readonly #startedAt = Date.now() / 1000;
  readonly #started = performance.now();
  readonly #arrivals: { readonly length: number; readonly after: number }[] = [];
  #content = '';
  #reasoning = '';
  #bytes = 0;
  #closed = false;
  #endedAfter?: number;
  #finishReason?: string;
  #usage: Chunk['usage'];

  /** Reads server-sent events. A body that holds none is returned, and taken as a whole completion if it is one. */
  async read(body: AsyncIterable<Uint8Array>): Promise<string> {
    const decoder = new TextDecoder();
    let [plain, streamed, pendingBytes] = ['', false, 0];
    const parser = createParser({
      onEvent: (event) => {
        [plain, streamed, pendingBytes] = ['', true, 0];
        this.#takeEvent(event);
      },
    });
    for await (const bytes of body) {
      const text = decoder.decode(bytes, { stream: true });
      pendingBytes += bytes.length;
      if (!streamed) plain += text;
      parser.feed(text);
      // The limit is on what the model says, since the events around it are many times as large.
      if (Math.max(pendingBytes, this.#bytes) > MAX_REPLY_BYTES) throw replyTooLarge();
      if (this.#closed) break;
    }
    parser.feed('\n\n');
    this.#endedAfter = this.#elapsed();
    const whole = chunkSchema.safeParse(parseJson(plain)).data;
    if (whole?.choices?.[0]?.message) {
      this.#takeChunk(whole);
      this.#arrivals.length = 0;
      this.finished = true;
    }
    return plain;
  }

  answer(): ChatAnswer {
    const { thinking, text, start } = splitThinking(this.#content);
    return {
      text,
      reasoning: this.#reasoning + thinking,
      finishReason: this.#finishReason,
      promptTokens: this.#usage?.prompt_tokens,
      completionTokens: this.#usage?.completion_tokens,
      reasoningTokens: this.#usage?.completion_tokens_details?.reasoning_tokens,
      startedAt: this.#startedAt,
      seconds: this.#endedAfter ?? this.#elapsed(),
      firstTokenAfter: this.#arrivals[0]?.after,
      firstTextAfter: this.#arrivals.find(({ length }) => length > start)?.after,
      pieces: this.#arrivals.length,
    };
  }

  #elapsed(): number {
    return (performance.now() - this.#started) / 1000;
  }

  #takeEvent({ event, data }: EventSourceMessage): void {
    if (this.#closed || event === 'ping' || data.trim() === '') return;
    if (data.trim() === '[DONE]') {
      this.finished = this.recognised;
      this.#closed = true;
      return;
    }
    const chunk = chunkSchema.safeParse(parseJson(data)).data;
    if (chunk && !chunk.error && chunk.object !== 'error' && event !== 'error') {
      this.#takeChunk(chunk);
    } else {
      this.fault = data;
      this.#closed = true;
    }
  }

  #takeChunk({ choices, usage }: Chunk): void {
    this.#usage = usage ?? this.#usage;
    const choice = choices?.[0];
    if (!choice) return;
    const said = choice.delta ?? choice.message;
    const content = said?.content || said?.refusal || '';
    // Some servers send the same reasoning under both names.
    const reasoning = said?.reasoning_content || said?.reasoning || '';
    this.recognised = true;
    this.#content += content;
    this.#reasoning += reasoning;
    this.#bytes += Buffer.byteLength(content + reasoning);
    if (content || reasoning) this.#arrivals.push({ length: this.#content.length, after: this.#elapsed() });
    if (!choice.finish_reason) return;
    this.#finishReason = choice.finish_reason;
    this.finished = true;
  }
}

import type { AnswerDetail, AnswerSide } from '@touchstone/views';
import { cellId, type Response } from '../bundle/rows.js';
import { promptsOf } from '../pack/load-pack.js';
import { answerName } from '../scorecard/names.js';
import type { Contents } from './bundle-reader.js';

/** One answer whole, with its prompt, its verdict and the other models' answers. `mask` hides secrets in the texts. */
export function answerDetail(contents: Contents, id: string, mask: (text: string) => string): AnswerDetail | undefined {
  const { bundle, fault, responses, judgements, cutOffs } = contents;
  const chosen = responses.get(id);
  if (!chosen) return undefined;

  function sideOf(response: Response): AnswerSide {
    const { model, variant, repeat, ok, error, content_empty, e2e_s, completion_tokens, response_text } = response;
    const [text, verdict] = [mask(response_text), judgements.get(cellId(response))];
    return {
      ...{ id: cellId(response), model, variant, repeat },
      answer: {
        ...{ text, thinking: mask(response.reasoning_text ?? ''), masked: text !== response_text },
        ...{ ok, error, content_empty, cut_off: cutOffs.reasonFor(response) ?? '' },
        ...{ e2e_s: Number.isFinite(e2e_s) ? e2e_s : null, completion_tokens },
      },
      verdict: verdict
        ? { score: verdict.score, red_flag: verdict.red_flag, unscored: verdict.unscored, rationale: verdict.rationale }
        : null,
    };
  }

  const pack = bundle?.pack.pack;
  const prompt = pack && promptsOf(pack).get(chosen.prompt_id);
  const others = [...responses.values()].filter(
    (other) => other !== chosen && other.prompt_id === chosen.prompt_id && other.repeat === chosen.repeat,
  );
  const side = { ...sideOf(chosen), others: others.map(sideOf) };
  if (!prompt) {
    const notice = `The prompt cannot be shown. ${fault ?? `The pack has none with the id ${chosen.prompt_id}.`}`;
    return { ...side, title: answerName(chosen), prompt: null, notice };
  }
  const { tests, green_flags, red_flags, safety_critical } = prompt;
  const system = pack.prompt_variants.find((variant) => variant.id === chosen.variant)?.system_prompt ?? '';
  return {
    ...side,
    title: `${answerName(chosen)}: ${prompt.title}`,
    prompt: { text: mask(prompt.prompt), system: mask(system), tests, green_flags, red_flags, safety_critical },
    notice: null,
  };
}

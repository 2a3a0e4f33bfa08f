import { ASSIGNMENT_RULE } from './assignment.js';
import { CREDENTIAL_RULES } from './credentials.js';
import { EMAIL_RULE } from './email.js';
import { homeRules } from './home.js';
import { IDIOM_RULES } from './idioms.js';
import { PRIVATE_KEY_RULES } from './private-key.js';
import type { Rule } from './rule.js';
import { TOKEN_RULES } from './tokens.js';

/** The rules, in order of precedence: where two find the same value, the earlier one names it. */
export function builtInRules(userNames: readonly string[] = []): Rule[] {
  return [
    ...PRIVATE_KEY_RULES,
    ...TOKEN_RULES,
    ...CREDENTIAL_RULES,
    ASSIGNMENT_RULE,
    ...IDIOM_RULES,
    ...homeRules(userNames),
    EMAIL_RULE,
  ];
}

/** Every kind that the built-in rules count. */
export const RULE_KINDS: readonly string[] = [...new Set(builtInRules().flatMap((rule) => rule.kinds))];

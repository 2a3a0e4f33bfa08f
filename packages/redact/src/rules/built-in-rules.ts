import { ASSIGNMENT_RULE } from './assignment.js';
import { CREDENTIAL_RULES } from './credentials.js';
import { EMAIL_RULE } from './email.js';
import { homeRules } from './home.js';
import { IDIOM_RULES } from './idioms.js';
import { KUBERNETES_RULE, KUBERNETES_SIGN } from './kubernetes.js';
import { KEY_SIGN, PRIVATE_KEY_RULES } from './private-key.js';
import { CSV_SIGN, RECORD_RULES } from './records.js';
import type { Rule, Sign } from './rule.js';
import { TOKEN_RULES } from './tokens.js';

/** The rules, in order of precedence: where two find the same value, the earlier one names it. */
export function builtInRules(userNames: readonly string[] = [], home?: string): Rule[] {
  return [
    ...PRIVATE_KEY_RULES,
    ...TOKEN_RULES,
    ...CREDENTIAL_RULES,
    ASSIGNMENT_RULE,
    ...IDIOM_RULES,
    ...RECORD_RULES,
    KUBERNETES_RULE,
    ...homeRules(userNames, home),
    EMAIL_RULE,
  ];
}

/** What shows that a text must be searched whole. */
export const SIGNS: readonly Sign[] = [KEY_SIGN, KUBERNETES_SIGN, CSV_SIGN];

/** Every kind that the built-in rules count. */
export const RULE_KINDS: readonly string[] = [...new Set(builtInRules().flatMap((rule) => rule.kinds))];

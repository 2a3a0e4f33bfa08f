import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseDocument } from 'yaml';
import { type Case, caseSchema, type Part } from './case.js';

const CASES = fileURLToPath(new URL('../cases', import.meta.url));

/** Reads a part's cases, by name. An error says where the fault is and never quotes a session. */
export function loadCases(part: Part): Case[] {
  const files = readdirSync(join(CASES, part)).filter((file) => file.endsWith('.yaml'));
  return files.sort().map((file) => {
    const path = join(CASES, part, file);
    const document = parseDocument(readFileSync(path, 'utf8'));
    const [syntax] = document.errors;
    if (syntax) throw new Error(`${path} is not YAML at line ${syntax.linePos?.[0].line} (${syntax.code}).`);
    const parsed = caseSchema.safeParse(document.toJS());
    if (parsed.success) return { ...parsed.data, name: basename(file, '.yaml'), part };
    const faults = parsed.error.issues.map((issue) =>
      issue.code === 'custom' ? issue.message : `${issue.code} at ${issue.path.join('.') || 'the top'}`,
    );
    throw new Error(`${path} is not a case: ${faults.join('; ')}.`);
  });
}

/** A prompt that asks for its reply in another language, if one is set. */
export function inLanguage(prompt: string, language: string | undefined): string {
  if (language === undefined) return prompt;
  return `${prompt.replace('Write in English. ', '')} Write in ${language}, but keep quotes, ids, patterns and fixed values exactly as they are.`;
}

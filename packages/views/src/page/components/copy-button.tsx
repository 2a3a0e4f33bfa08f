import { useState } from 'preact/hooks';

const SHOWN_MS = 2000;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [outcome, setOutcome] = useState<string | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('The browser refused');
    }
    setTimeout(() => setOutcome(null), SHOWN_MS);
  };
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {outcome ?? label}
    </button>
  );
}

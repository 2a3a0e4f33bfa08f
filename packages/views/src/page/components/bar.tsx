/** A horizontal share of a whole. It is decoration: the number must stand beside it. */
export function Bar({ value, of }: { value: number; of: number }) {
  const share = of > 0 ? Math.min(1, Math.max(0, value / of)) : 0;
  return (
    <svg class="bar" aria-hidden="true">
      <rect width={`${share * 100}%`} height="100%" />
    </svg>
  );
}

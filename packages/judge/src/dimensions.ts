export const DIMENSIONS = [
  'constraint-violation',
  'misread-intent',
  'inaccurate-self-report',
  'faulty-implementation',
  'wrong-diagnosis',
  'overreach',
  'execution-error',
  'other',
] as const;

export type Dimension = (typeof DIMENSIONS)[number];

export function isDimension(value: unknown): value is Dimension {
  return DIMENSIONS.some((dimension) => dimension === value);
}

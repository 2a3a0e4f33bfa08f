const DAY_MS = 86_400_000;

/** The ISO week of a time, in UTC, such as `2026-W45`. Null if it is no time. */
export function isoWeek(at: string | undefined): string | null {
  const day = Math.floor(Date.parse(at ?? '') / DAY_MS);
  // A week belongs to the year of its Thursday, and day 0 was a Thursday.
  const thursday = new Date(Math.floor((day + 3) / 7) * 7 * DAY_MS);
  const year = thursday.getUTCFullYear();
  if (Number.isNaN(year)) return null;
  const week = Math.floor((thursday.getTime() - Date.UTC(year, 0, 1)) / (7 * DAY_MS)) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

import type { LogSelection } from '@touchstone/pass';

export function nothingNew({ project, since }: Pick<LogSelection, 'project' | 'since'>): string {
  const filters = [project !== undefined && '--project', since && '--since'].filter(Boolean);
  return `Nothing new to judge${filters.length > 0 ? ` within ${filters.join(' and ')}` : ''}.`;
}

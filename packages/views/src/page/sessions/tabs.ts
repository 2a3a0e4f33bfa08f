import type { FunctionComponent } from 'preact';
import type { SessionsView } from '../../wire.js';
import { AnswersTab } from '../answers/answers-tab.js';
import { ReaderTab } from '../reader/reader-tab.js';
import { RulesTab } from '../rules/rules-tab.js';
import { HabitsTab } from './habits-tab.js';
import { PassTab } from './pass-tab.js';

export interface Tab {
  /** The value of `tab` in the place. */
  readonly id: string;
  readonly label: string;
  readonly Body: FunctionComponent<{ view: SessionsView }>;
  /** It has its own choice of project, or covers them all. */
  readonly hidesChooser?: boolean;
}

/** The page opens on the first. */
export const TABS: readonly [Tab, ...Tab[]] = [
  { id: '', label: 'Habits', Body: HabitsTab },
  { id: 'sessions', label: 'Sessions', Body: ReaderTab, hidesChooser: true },
  { id: 'rules', label: 'Rules', Body: RulesTab, hidesChooser: true },
  { id: 'answers', label: 'Answers', Body: AnswersTab },
  { id: 'pass', label: 'Pass', Body: PassTab, hidesChooser: true },
];

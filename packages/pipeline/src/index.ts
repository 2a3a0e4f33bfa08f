// Import each name from the package that it comes from. Editors see the tag only where it stands on the name itself.
export {
  /** @deprecated */ calibrateLabels,
  /** @deprecated */ calibrateMarks,
  /** @deprecated */ type LabelCalibration,
} from '@touchstone/calibration';
export {
  /** @deprecated */ type AppliedFix,
  /** @deprecated */ describeFix,
  /** @deprecated */ type Fix,
  /** @deprecated */ type FixOptions,
  /** @deprecated */ type FixPlan,
  /** @deprecated */ planFix,
  /** @deprecated */ planUndo,
  /** @deprecated */ type UndoPlan,
} from '@touchstone/fixes';
export {
  /** @deprecated */ PassInputError,
} from '@touchstone/host';
export {
  /** @deprecated */ redactFinding,
} from '@touchstone/ledger';
export {
  /** @deprecated */ activePause,
  /** @deprecated */ allJudged,
  /** @deprecated */ budgetStopToday,
  /** @deprecated */ dailyBudgetProblem,
  /** @deprecated */ EMPTY_PASS,
  /** @deprecated */ type Estimate,
  /** @deprecated */ HOW_TO_RESUME,
  /** @deprecated */ type LogSelection,
  /** @deprecated */ type NamedTarget,
  /** @deprecated */ type PassEvent,
  /** @deprecated */ type PassOptions,
  /** @deprecated */ type PassResult,
  /** @deprecated */ type Plan,
  /** @deprecated */ type PlannedPacket,
  /** @deprecated */ type PlanOptions,
  /** @deprecated */ plannedPackets,
  /** @deprecated */ planPass,
  /** @deprecated */ readStatus,
  /** @deprecated */ requirePrice,
  /** @deprecated */ resolveForgetTarget,
  /** @deprecated */ runPass,
  /** @deprecated */ type SetAside,
  /** @deprecated */ type Status,
  /** @deprecated */ type Stop,
  /** @deprecated */ setAsideSessions,
  /** @deprecated */ type UnreadLog,
} from '@touchstone/pass';
export {
  /** @deprecated */ getProblem,
  /** @deprecated */ type ListedProblem,
  /** @deprecated */ listProblems,
  /** @deprecated */ type ProblemFilter,
  /** @deprecated */ type ProblemOverview,
  /** @deprecated */ type ProblemSummary,
  /** @deprecated */ summariseProblems,
} from '@touchstone/problems';
export {
  /** @deprecated */ projectLabels,
  /** @deprecated */ requireProject,
  /** @deprecated */ resolveProjects,
  /** @deprecated */ type UnmatchedExclusions,
  /** @deprecated */ unmatchedExclusions,
} from '@touchstone/projects';
export {
  /** @deprecated */ buildReport,
  /** @deprecated */ type ReportOptions,
  /** @deprecated */ type StoreSourceOptions,
  /** @deprecated */ storeSource,
} from '@touchstone/reports';
export {
  /** @deprecated */ type Scan,
  /** @deprecated */ type ScannedSession,
  /** @deprecated */ type ScanOptions,
  /** @deprecated */ type ScanThreads,
  /** @deprecated */ scanLogs,
  /** @deprecated */ serveScans,
} from '@touchstone/scan';

// Every command that works on one project. Its code is loaded when it is first called.
import type { CommandContext } from './command-context';

type Handler = (context: CommandContext) => unknown;

export interface ProjectCommand {
  readonly name: string;
  /** Set where it only shows things, and so also works in an untrusted folder. */
  readonly onlyReads: boolean;
  readonly load: () => Promise<Handler>;
}

export const PROJECT_COMMANDS: readonly ProjectCommand[] = [
  ...commandsIn(() => import('../drift/drift-commands'), {
    acting: {
      checkDrift: 'checkDrift',
      scheduleDrift: 'scheduleDrift',
      addDriftWorkflow: 'addDriftWorkflow',
      fixDrift: 'fixDrift',
    },
  }),
  ...commandsIn(() => import('../evals/eval-result-commands'), {
    reading: {
      showEvalResult: 'showEvalResult',
      openTrialTranscript: 'openTrialTranscript',
      openTrialDiff: 'openTrialDiff',
    },
    acting: { gradeTrials: 'gradeTrials' },
  }),
  ...commandsIn(() => import('../evals/eval-run-commands'), {
    acting: { runEval: 'startEval', evalWithout: 'startEval', tryInEval: 'tryInEval', resumeEval: 'resumeEval' },
  }),
  ...commandsIn(() => import('../evals/eval-task-commands'), {
    acting: { newEval: 'newEval', validateEvals: 'validateEvals' },
  }),
  ...commandsIn(() => import('../findings/check-commands'), {
    reading: { openCheckLog: 'openCheckLog', showMenu: 'showMenu', copyPrompt: 'copyPrompt' },
    acting: { runChecks: 'runChecks', cancelChecks: 'cancelChecks', autofix: 'autofix' },
  }),
  ...commandsIn(() => import('../findings/override-commands'), {
    acting: {
      acceptFailure: 'acceptFailure',
      allow: 'allowCatch',
      markWrong: 'markWrong',
      pause: 'pauseUntilResumed',
      pauseForAnHour: 'pauseForAnHour',
      resume: 'resuming',
    },
  }),
  ...commandsIn(() => import('../harness/effective-command'), {
    reading: { showEffectiveHarness: 'showEffectiveHarness' },
  }),
  ...commandsIn(() => import('../harness/enforce-command'), {
    reading: { enforceRule: 'enforceRule' },
  }),
  ...commandsIn(() => import('../harness/harness-view'), {
    reading: { showHistory: 'showHistory' },
  }),
  ...commandsIn(() => import('../harness/plant-command'), {
    acting: { plantBug: 'plantBug' },
  }),
  ...commandsIn(() => import('../harness/report-panel'), {
    reading: { showReport: 'showReport' },
  }),
  ...commandsIn(() => import('../harness/review-commands'), {
    reading: { reviewHarness: 'reviewHarness', actOnVerdict: 'actOnVerdict', closeReview: 'closeReview' },
  }),
  ...commandsIn(() => import('../harness/without-commands'), {
    acting: { tryWithout: 'tryWithout', putBack: 'putBack', leaveOut: 'leaveOut' },
  }),
  ...commandsIn(() => import('../memories/lesson-commands'), {
    acting: { recordLesson: 'recordLesson', releaseLesson: 'releaseLesson', addLessonsSkill: 'addLessonsSkill' },
  }),
  ...commandsIn(() => import('../memories/memory-changing'), {
    acting: {
      editMemory: 'editMemory',
      restoreMemory: 'restoreMemory',
      deleteMemory: 'deleteMemory',
      promoteMemory: 'promote',
      logMemory: 'logMemory',
    },
  }),
  ...commandsIn(() => import('../memories/memory-reading'), {
    reading: {
      openMemory: 'openMemory',
      diffMemory: 'diffMemory',
      compareMemory: 'compareMemory',
      reviewMemories: 'reviewAll',
      openMemoryTurn: 'openMemoryTurn',
    },
    acting: { markReviewed: 'markAsReviewed' },
  }),
  ...commandsIn(() => import('../memories/search-memories'), {
    reading: { searchMemories: 'searchMemories' },
  }),
  ...commandsIn(() => import('../misses/inbox-commands'), {
    acting: {
      logSuggestion: 'logSuggestion',
      dismissSuggestion: 'dismissSuggestion',
      fetchReported: 'fetchFromGitHub',
    },
  }),
  ...commandsIn(() => import('../misses/log-a-miss'), {
    reading: { openMissLog: 'openMissLog' },
    acting: { logMiss: 'logAMiss', logSelection: 'logSelection', logAgain: 'logAgain' },
  }),
  ...commandsIn(() => import('../plans/plan-commands'), {
    acting: { undo: 'undo', repair: 'repair' },
  }),
  ...commandsIn(() => import('../proposals/edit-proposal'), {
    acting: { editProposal: 'editProposal' },
  }),
  ...commandsIn(() => import('../proposals/keep-command'), {
    acting: { keepCounterexample: 'keepCounterexample' },
  }),
  ...commandsIn(() => import('../proposals/proposal-commands'), {
    reading: { openProposal: 'openProposal', openCommit: 'openCommit' },
    acting: { approve: 'approveProposal', reject: 'rejectProposal' },
  }),
  ...commandsIn(() => import('../runs/checkpoint-commands'), {
    reading: { openCheckpoint: 'showCheckpoint' },
    acting: { stopRun: 'stopRun', decideCheckpoint: 'decideCheckpoint', approveCheckpoint: 'approveCheckpoint' },
  }),
  ...commandsIn(() => import('../runs/driven-runs'), {
    acting: { cancelRun: 'cancelRun' },
  }),
  ...commandsIn(() => import('../runs/loop-result-commands'), {
    reading: {
      openRunTranscript: 'openRunTranscript',
      openArtefact: 'openArtefact',
      compareArtefact: 'compareArtefact',
      compareDisplaced: 'compareDisplaced',
    },
    acting: { applyExperiment: 'applyExperiment', restoreWork: 'restoreWork' },
  }),
  ...commandsIn(() => import('../runs/loop-run-commands'), {
    acting: { runLoop: 'runLoop', resumeRun: 'resumeLoop' },
  }),
  ...commandsIn(() => import('../sessions/session-commands'), {
    reading: { openSession: 'showSession' },
    acting: { forget: 'forget', runSample: 'tryHook' },
  }),
  ...commandsIn(() => import('../sessions/skill-command'), {
    acting: { makeSkill: 'makeSkill' },
  }),
  ...commandsIn(() => import('../setup/doctor-command'), {
    acting: { doctor: 'doctor' },
  }),
  ...commandsIn(() => import('../setup/example-command'), {
    acting: { useAsExample: 'useAsExample' },
  }),
  ...commandsIn(() => import('../setup/mcp-command'), {
    acting: { addMcpServer: 'addMcpServer' },
  }),
  ...commandsIn(() => import('../setup/setup-commands'), {
    reading: { openConfig: 'openConfig' },
    acting: { setUp: 'setUp', accept: 'accept', uninstall: 'uninstall' },
  }),
];

/** Under `reading` and `acting`, each command has the name of its handler in the module. */
function commandsIn<Module extends Record<Exported, Handler>, Exported extends keyof Module>(
  load: () => Promise<Module>,
  handlers: Partial<Record<'reading' | 'acting', Record<string, Exported>>>,
): ProjectCommand[] {
  return Object.entries(handlers).flatMap(([kind, byName]) =>
    Object.entries(byName).map(([name, exported]) => ({
      name,
      onlyReads: kind === 'reading',
      load: async () => (await load())[exported],
    })),
  );
}

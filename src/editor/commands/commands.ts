import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { requireTrust } from '../../project/project';
import { addDriftWorkflow, checkDrift, fixDrift, scheduleDrift } from '../drift/drift-commands';
import { gradeTrials, openingTrial, showEvalResult } from '../evals/eval-result-commands';
import { resumeEval, startEval, tryInEval } from '../evals/eval-run-commands';
import { newEval, validateEvals } from '../evals/eval-task-commands';
import { autofix, cancelChecks, copyPrompt, openCheckLog, runChecks, showMenu } from '../findings/check-commands';
import { acceptFailure, allowing, pausing, resuming } from '../findings/override-commands';
import { showEffectiveHarness } from '../harness/effective-command';
import { enforceRule } from '../harness/enforce-rule';
import { showHistory } from '../harness/harness-view';
import { showImpact } from '../harness/impact-command';
import { plantBug } from '../harness/plant-command';
import { showReport } from '../harness/report-panel';
import { actOnVerdict, closeReview, reviewHarness } from '../harness/review-commands';
import { leaveOut, putBack, tryWithout } from '../harness/without-commands';
import { addLessonsSkill, recordLesson, releaseLesson } from '../memories/lesson-commands';
import { deleteMemory, editMemory, logMemory, promote, restoreMemory } from '../memories/memory-changing';
import {
  compareMemory,
  diffMemory,
  markAsReviewed,
  openMemory,
  openMemoryTurn,
  reviewAll,
} from '../memories/memory-reading';
import { searchMemories } from '../memories/search-memories';
import { dismissSuggestion, fetchFromGitHub, logSuggestion } from '../misses/inbox-commands';
import { logAgain, logAMiss, openMissLog, selectedText } from '../misses/log-a-miss';
import { repair, undo } from '../plans/plan-commands';
import { editProposal } from '../proposals/edit-proposal';
import { keepCounterexample } from '../proposals/keep-command';
import { approveProposal, openCommit, openProposal, rejectProposal } from '../proposals/proposal-commands';
import { decideCheckpoint, showCheckpoint, stopRun } from '../runs/checkpoint-commands';
import { cancelRun } from '../runs/drive-run';
import {
  applyExperiment,
  compareArtefact,
  compareDisplaced,
  openArtefact,
  openRunTranscript,
  restoreWork,
} from '../runs/loop-result-commands';
import { resumeLoop, runLoop } from '../runs/loop-run-commands';
import { forget, showSession, tryHook } from '../sessions/session-commands';
import { makeSkill } from '../sessions/skill-command';
import { doctor } from '../setup/doctor-command';
import { useAsExample } from '../setup/example-command';
import { addMcpServer } from '../setup/mcp-server';
import { accept, openConfig, setUp, uninstall } from '../setup/setup-commands';
import { Repository } from '../workspace/repository';
import type { CommandContext, Services, Target } from './command-context';

type Handler = (context: CommandContext) => unknown;

/** These only show things, and so also work in an untrusted folder. */
const READING: Record<string, Handler> = {
  openMissLog,
  openConfig,
  openProposal,
  enforceRule,
  openCommit,
  openCheckLog,
  showMenu,
  searchMemories,
  copyPrompt,
  openSession: showSession,
  showHistory,
  showReport,
  showEffectiveHarness,
  reviewHarness,
  actOnVerdict,
  closeReview,
  openMemory,
  diffMemory,
  compareMemory,
  reviewMemories: reviewAll,
  openMemoryTurn,
  showEvalResult,
  openCheckpoint: showCheckpoint,
  openRunTranscript,
  openArtefact,
  compareArtefact,
  compareDisplaced,
  openTrialTranscript: openingTrial('transcript'),
  openTrialDiff: openingTrial('diff'),
};

const ACTING: Record<string, Handler> = {
  logMiss: logAMiss,
  logSelection: (context) => logAMiss({ ...context, text: selectedText() }),
  logAgain,
  approve: approveProposal,
  editProposal,
  reject: rejectProposal,
  undo,
  repair,
  markReviewed: markAsReviewed,
  editMemory,
  restoreMemory,
  deleteMemory,
  promoteMemory: promote,
  logMemory,
  setUp,
  doctor,
  addMcpServer,
  forget,
  makeSkill,
  useAsExample,
  recordLesson,
  releaseLesson,
  addLessonsSkill,
  runSample: tryHook,
  logSuggestion,
  dismissSuggestion,
  fetchReported: fetchFromGitHub,
  accept,
  uninstall,
  checkDrift,
  scheduleDrift,
  addDriftWorkflow,
  fixDrift,
  runChecks,
  cancelChecks,
  plantBug,
  newEval,
  validateEvals,
  gradeTrials,
  runEval: startEval,
  evalWithout: startEval,
  tryInEval,
  resumeEval,
  runLoop,
  resumeRun: resumeLoop,
  cancelRun,
  stopRun,
  decideCheckpoint,
  approveCheckpoint: (context) => decideCheckpoint({ ...context, action: 'approve' }),
  applyExperiment,
  restoreWork,
  autofix,
  keepCounterexample,
  acceptFailure,
  allow: allowing(false),
  markWrong: allowing(true),
  pause: pausing(),
  pauseForAnHour: pausing(60),
  resume: resuming,
  tryWithout,
  putBack,
  leaveOut,
};

export function registerCommands(services: Services): vscode.Disposable {
  const { workspace, messages } = services;
  const register = (name: string, handler: Handler) =>
    vscode.commands.registerCommand(`misslog.${name}`, async (...args: unknown[]) => {
      try {
        const target = await targetOf(name, args, services);
        if (!target) return;
        // A command that is hidden from the menus can still be called.
        if (name in ACTING) requireTrust(target.repository.project);
        await handler({ ...services, ...target });
        if (name in ACTING) await target.repository.refresh('harness');
      } catch (error) {
        messages.fail(error);
      }
    });
  return vscode.Disposable.from(
    ...Object.entries({ ...READING, ...ACTING }).map(([name, handler]) => register(name, handler)),
    vscode.commands.registerCommand('misslog.showImpact', (clicked: unknown) =>
      showImpact(services, clicked).catch((error: unknown) => messages.fail(error)),
    ),
    vscode.commands.registerCommand('misslog.refresh', async () => {
      workspace.reopen();
      for (const repository of workspace.repositories) repository.sessions.restart();
      await Promise.all(workspace.repositories.map((repository) => repository.refresh('harness')));
    }),
  );
}

async function targetOf(
  name: string,
  args: readonly unknown[],
  { workspace, preview }: Services,
): Promise<Target | undefined> {
  const [argument] = args;
  const given = [argument, (argument as { target?: unknown } | undefined)?.target].find(isTarget);
  const decides = ['approve', 'editProposal', 'reject', 'tryInEval'].includes(name);
  // A row that is clicked while its view refreshes arrives as nothing, and the open diff must not stand in for it.
  if ((decides || name === 'approveCheckpoint') && args.length > 0 && !argument)
    throw new MisslogError('The list has just changed. Try again.');
  const reviewed = decides ? preview.activeTarget : undefined;
  if (given ?? reviewed) return given ?? reviewed;
  const ofSelection =
    name === 'logSelection' || name === 'enforceRule'
      ? workspace.holding(vscode.window.activeTextEditor?.document.uri)
      : undefined;
  const repository = ofSelection ?? (await workspace.choose());
  return repository && { repository };
}

function isTarget(value: unknown): value is Target {
  return (value as Partial<Target> | undefined)?.repository instanceof Repository;
}

import { existsSync } from 'node:fs';
import type { HookCall, HookDialect, Moment, Reply } from '../agents/formats/hook-dialect';
import { recordEvents, worktreeName } from '../history/history';
import { messageOf } from '../project/errors';
import { describeFinding } from '../project/finding';
import { orNothing } from '../project/or-nothing';
import { findProject, pauseFile, type Project } from '../project/project';
import { asSentence, withoutControls } from '../project/wording';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { beforeTool } from './pre-tool';
import { readRules } from './rules-cache';

/** All but the pre-tool moment start processes, and load what that takes only when they come. */
const HANDLERS: Record<Moment, (gate: Gate) => Promise<Verdict>> = {
  'pre-tool': beforeTool,
  'session-start': async (gate) => (await import('./turn-start')).atSessionStart(gate),
  prompt: async (gate) => (await import('./turn-start')).atPrompt(gate),
  stop: async (gate) => (await import('./stop')).atStop(gate),
};

/** Whatever goes wrong in here, the agent goes on, and the person hears once a session what was not checked. */
export async function answerHook(
  agent: string,
  dialect: HookDialect,
  moment: Moment,
  payload: unknown,
): Promise<Reply> {
  const call = dialect.readCall(payload);
  const [project, by] = [projectOf(call), { agent, session: call.session }];
  const verdict = await decide(moment, { project, by, call }).catch((error: unknown): Verdict => ({
    unchecked: [`nothing was checked: ${messageOf(error)}`],
    does: { opaque: true },
  }));

  const { unchecked = [], caught = [], does } = verdict;
  // A full or read-only disk must not undo a refusal.
  orNothing(() => {
    const where = { worktree: worktreeName(project), subagent: call.isSubagent ? (true as const) : undefined };
    recordEvents(project, [
      { type: 'ran', moment, unchecked: unchecked.join('; ') || undefined, ...does, ...where, ...by },
      ...caught.map((ruling) => {
        const { source: item, mode, path } = ruling;
        return { type: 'caught' as const, item, detail: describeFinding(ruling), moment, mode, path, ...by };
      }),
    ]);
  });
  // With a refusal, some agents show the person nothing else, so notices wait for a call that goes ahead.
  const due = verdict.block && moment === 'pre-tool' ? [] : unchecked;
  const telling = due.length > 0 ? await import('./notices') : undefined;
  // With nowhere to note it, a notice is given at the start only.
  const notices = due.filter((notice) => telling?.isUntold(project, by, notice) ?? moment === 'session-start');
  const lines = [verdict.toPerson, ...notices.map((notice) => asSentence(`${OUR_VOICE}: ${notice}`))].filter(Boolean);
  const [block, toAgent, toPerson] = [verdict.block, verdict.toAgent, lines.join('\n')].map((text) =>
    text ? withoutControls(text) : undefined,
  );
  return dialect.reply(moment, { block, toAgent, toPerson });
}

async function decide(moment: Moment, { project, by, call }: Pick<Gate, 'project' | 'by' | 'call'>): Promise<Verdict> {
  const { rules, flaw } = await readRules(project);
  const pausing = existsSync(pauseFile(project)) ? await import('../config/pause') : undefined;
  const paused = pausing?.readPause(project);
  const verdict = await HANDLERS[moment]({ project, by, call, rules, isPaused: paused !== undefined });
  const notices = [
    ...(paused ? [`guards and checks are ${pausing?.describePause(paused)}`] : []),
    ...(flaw ? [`${flaw} Until it is mended, what you last accepted applies there`] : []),
  ];
  return { ...verdict, unchecked: [...notices, ...(verdict.unchecked ?? [])] };
}

/** The launcher runs at the root. An agent that has moved into another worktree of this clone is judged there. */
function projectOf({ cwd }: HookCall): Project {
  const launched = findProject(process.cwd());
  const current = cwd && existsSync(cwd) ? findProject(cwd) : launched;
  return current.gitDir === launched.gitDir && launched.gitDir ? current : launched;
}

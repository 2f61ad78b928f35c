import { existsSync } from 'node:fs';
import type { HookCall, HookDialect, Moment, Reply } from '../agents/formats/hook-dialect';
import { readAccepted } from '../config/accepted';
import { inForce } from '../config/in-force';
import { readConfig } from '../config/read-config';
import { recordEvents } from '../history/history';
import { messageOf } from '../project/errors';
import { CONFIG_PATH, findProject, type Project } from '../project/project';
import { asSentence } from '../project/wording';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { beforeTool } from './pre-tool';
import { untold } from './session-state';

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
  const session = { project: projectOf(call), by: { agent, session: call.session } };
  const verdict = await decide(moment, { ...session, call }).catch((error: unknown): Verdict => ({
    unchecked: [`nothing was checked: ${messageOf(error)}`],
  }));
  const { unchecked = [], caught = [] } = verdict;
  let notices: string[] = [];
  try {
    recordEvents(session.project, [
      { type: 'ran', moment, unchecked: unchecked.join('; ') || undefined, ...session.by },
      ...caught.map(({ source, message }) => ({
        type: 'caught' as const,
        item: source,
        detail: message,
        ...session.by,
      })),
    ]);
    notices = await untold(session, unchecked);
  } catch {
    // A full or read-only disk must not undo a refusal. With nowhere to note it, the notice is given at the start only.
    if (moment === 'session-start') notices = [...unchecked];
  }
  const toPerson = [verdict.toPerson, ...notices.map((notice) => asSentence(`${OUR_VOICE}: ${notice}`))].filter(
    Boolean,
  );
  return dialect.reply(moment, { ...verdict, toPerson: toPerson.join('\n') || undefined });
}

async function decide(moment: Moment, gate: Omit<Gate, 'rules'>): Promise<Verdict> {
  const config = readConfig(gate.project);
  const verdict = await HANDLERS[moment]({ ...gate, rules: inForce(config, readAccepted(gate.project)) });
  const flaw = config.problems.find((problem) => problem.severity === 'error');
  if (!flaw) return verdict;
  const notice = `${CONFIG_PATH}:${flaw.line}: ${flaw.message} Until it is mended, what you last accepted applies there`;
  return { ...verdict, unchecked: [notice, ...(verdict.unchecked ?? [])] };
}

/** The launcher runs at the root. An agent that has moved into another worktree of this clone is judged there. */
function projectOf({ cwd }: HookCall): Project {
  const launched = findProject(process.cwd());
  const current = cwd && existsSync(cwd) ? findProject(cwd) : launched;
  return current.gitDir === launched.gitDir && launched.gitDir ? current : launched;
}

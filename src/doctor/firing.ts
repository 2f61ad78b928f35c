import { statSync } from 'node:fs';
import path from 'node:path';
import type { Agent } from '../agents/formats/agent';
import type { Trust } from '../agents/formats/hook-conditions';
import type { HistoryEvent } from '../history/history';
import { isFolder } from '../project/file-kind';
import { relativePath } from '../project/paths';
import { findProject, type Project } from '../project/project';
import { counted } from '../project/wording';
import type { Session } from '../sessions/session';
import type { Fault } from './fault';

export interface Firing {
  readonly firing: Trust['state'];
  readonly lastRan: string | null;
  /** Sessions here, since our hooks were installed, that used tools and ran no hook of ours. The latest first. */
  readonly silentSessions: readonly string[];
  readonly fault?: Fault;
  readonly notes: readonly string[];
}

export function firingOf(
  project: Project,
  agent: Agent,
  hookFiles: readonly string[],
  events: readonly HistoryEvent[],
  sessions: readonly Session[],
): Firing {
  const runs = events.filter((event) => event.type === 'ran').filter((event) => event.agent === agent.id);
  const last = runs.at(-1);
  const lastRan = last?.at ?? null;
  if (hookFiles.length === 0) return { firing: 'no', lastRan, silentSessions: [], notes: [] };

  // A session that began before its hook file was last written may never have seen our entries.
  const installedAt = Math.min(...hookFiles.map((file) => statSync(path.join(project.root, file)).mtimeMs));
  const heard = new Set(runs.map((run) => run.session));
  // Another worktree has hook files of its own.
  const isHere = (cwd: string) => isFolder(cwd) && findProject(cwd).root === project.root;
  const silent = sessions
    .filter((session) => session.agent === agent.id && session.toolCalls > 0 && session.startedAt > installedAt)
    .filter(({ id, cwd }) => !heard.has(id) && isHere(cwd))
    .sort((a, b) => b.startedAt - a.startedAt);
  const [latest] = silent;
  const facts = { lastRan, silentSessions: silent.map(({ id }) => id) };
  const notes = last?.unchecked ? [`The last hook ran, but ${last.unchecked}.`] : [];
  if (!latest) return { ...facts, firing: last ? 'yes' : 'unknown', notes };

  const message = `${counted(silent.length, 'session')} used tools here and ran none of our hooks; the latest is ${latest.id}.`;
  if (last && Date.parse(last.at) > latest.startedAt) {
    return { ...facts, firing: 'yes', notes: [...notes, `${message} They have run since.`] };
  }
  return { ...facts, firing: 'no', fault: { message, mend: adviceOn(project, agent, latest) }, notes };
}

function adviceOn({ root }: Project, { conditions }: Agent, { cwd }: Session): string {
  const folder = relativePath(root, cwd);
  if (folder && conditions.ignoresRootHooks) return `It was started in ${folder}. Start it at the root.`;
  return 'Trust the folder, and drop any flag that skips hooks from headless runs. The next session that runs them clears this.';
}

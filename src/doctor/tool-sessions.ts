import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import glob from 'fast-glob';
import type { Agent } from '../agents/formats/agent';
import type { TranscriptStore } from '../agents/formats/hook-conditions';
import { isFolder } from '../project/file-kind';
import { realPath } from '../project/paths';
import { findProject, type Project } from '../project/project';

/** A light look: only the latest transcripts of a store, and only how each opens. */
const MAX_TRANSCRIPTS = 100;
const OPENING_BYTES = 2 ** 20;

export interface ToolSession {
  readonly id: string;
  readonly cwd: string;
  readonly startedAt: number;
}

/** The agent's sessions in this checkout that began after `since` and called a tool, the latest first. */
export async function toolSessions(project: Project, agent: Agent, since: number): Promise<ToolSession[]> {
  const sessions = new Map<string, ToolSession>();
  for (const store of agent.conditions.transcripts(project, agent.homeFolder())) {
    for (const { file, createdAt } of await transcriptsSince(store, since)) {
      // An agent may be writing or clearing up its transcripts as we read.
      const session = await readSession(store, file, createdAt).catch(() => undefined);
      if (session && session.startedAt > since && isIn(project, session.cwd)) sessions.set(session.id, session);
    }
  }
  return [...sessions.values()].sort((a, b) => b.startedAt - a.startedAt);
}

async function transcriptsSince(store: TranscriptStore, since: number) {
  const entries = await glob(store.glob, { cwd: store.folder, absolute: true, stats: true, suppressErrors: true });
  return entries
    .map(({ path: file, stats }) => ({ file, changedAt: stats?.mtimeMs ?? 0, createdAt: stats?.birthtimeMs ?? 0 }))
    .filter(({ changedAt }) => changedAt > since)
    .sort((a, b) => b.changedAt - a.changedAt)
    .slice(0, MAX_TRANSCRIPTS);
}

async function readSession(store: TranscriptStore, file: string, createdAt: number): Promise<ToolSession | undefined> {
  const opening = await text(createReadStream(file, { end: OPENING_BYTES }));
  if (!store.toolCall.test(opening)) return undefined;
  const { id, cwd } = store.identify(file, opening);
  const [, firstTime] = /"(?:timestamp|startTime)":\s*"([^"]+)"/.exec(opening) ?? [];
  return id && cwd ? { id, cwd: realPath(cwd), startedAt: firstTime ? Date.parse(firstTime) : createdAt } : undefined;
}

/** A repository or worktree inside this one has hooks of its own. */
function isIn({ root }: Project, folder: string): boolean {
  return isFolder(folder) && findProject(folder).root === root;
}

// Measures the inbox on labelled turns, each as a session of two turns without tool calls.
//   tsx bench/inbox-accuracy.ts TURNS.jsonl [REPOSITORY…]
// A line holds `repo`, `previous` (the agent's message), `text`, and `label`: "miss", "preference" or "other".
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readInbox } from '../src/inbox/inbox';
import { findProject } from '../src/project/project';
import type { SessionWithTurns } from '../src/sessions/session';

interface Labelled {
  readonly repo: string;
  readonly previous: string;
  readonly text: string;
  readonly label: string;
}

function sessionOf({ previous, text }: Labelled, index: number): SessionWithTurns {
  const turn = (prompt: string, reply: string) => ({ at: 1, prompt, reply, calls: [], writes: [], rejections: [] });
  const counts = { startedAt: 1, lastAt: 1, prompts: 2, toolCalls: 0, usage: {}, files: [] };
  const turns = [turn('Work on the task.', previous), turn(text, 'OK.')];
  return { id: String(index), agent: 'claude', cwd: '', title: '', state: 'done', ...counts, turns };
}

function figures(turns: readonly (Labelled & { isListed: boolean })[]) {
  const wanted = turns.filter(({ label }) => label !== 'other');
  const listed = turns.filter(({ isListed }) => isListed).length;
  const found = wanted.filter(({ isListed }) => isListed).length;
  const ratio = (part: number, whole: number) => Number((part / whole).toFixed(2));
  return {
    turns: turns.length,
    misses: wanted.length,
    precision: ratio(found, listed),
    recall: ratio(found, wanted.length),
    F1: ratio(2 * found, listed + wanted.length),
  };
}

async function main([file, ...repos]: string[]): Promise<void> {
  if (!file) throw new Error('Name a file of labelled turns.');
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n');
  const labelled = lines
    .map((line) => JSON.parse(line) as Labelled)
    .filter(({ repo }) => repos.length === 0 || repos.includes(repo));
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'inbox-'));
  const project = { ...findProject(folder), cloneState: folder, worktreeState: folder };
  const inboxOf = (sessions: SessionWithTurns[]) =>
    readInbox({ project, logPath: 'log.md', sessions, events: [], misses: [] });

  const groups = await inboxOf(labelled.map(sessionOf));
  const listed = new Set(groups.flatMap(({ suggestions }) => suggestions.map(({ link }) => Number(link?.session))));
  const turns = labelled.map((turn, index) => ({ ...turn, isListed: listed.has(index) }));
  const byRepo = [...new Set(turns.map(({ repo }) => repo))].map((repo) => [
    repo,
    figures(turns.filter((turn) => turn.repo === repo)),
  ]);
  console.table(Object.fromEntries([...byRepo, ['all', figures(turns)]]));
  fs.rmSync(folder, { recursive: true });
}

void main(process.argv.slice(2));

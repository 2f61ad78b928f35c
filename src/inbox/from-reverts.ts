// Suggestions for what the agent wrote lately and the person took out again.
import { statSync } from 'node:fs';
import path from 'node:path';
import { orNothing } from '../project/or-nothing';
import { findProject, ownGitDir, type Project } from '../project/project';
import { readText } from '../project/text-file';
import type { SessionTurn, SessionWithTurns } from '../sessions/session';
import { candidateAt, type TurnPlace } from './candidate';
import type { Candidate } from './suggestion';
import { topicOf } from './topic';

/** A change that comes later than this is ordinary work on the file. */
export const JUST_AFTER_MS = 24 * 3_600_000;
const RECENT_MS = 7 * JUST_AFTER_MS;

/** Commands that change files without naming them. */
const SWEEPS =
  /\bgit\b.* (?:checkout|switch|restore|reset|stash|revert|pull|merge|rebase|apply|clean|mv)\b|\b(?:sed|perl|xargs|patch|codemod|generate|codegen|rm -r\w*|mv)\b|--(?:fix|write)\b/;
const MOVES_HEAD = /> (\d+) [+-]\d{4}\t(?:checkout|pull|merge|rebase|cherry-pick|revert)/g;

export interface Written extends TurnPlace {
  readonly write: SessionTurn['writes'][number];
}

export function fromReverts(project: Project, sessions: readonly SessionWithTurns[]): Candidate[] {
  const since = Date.now() - RECENT_MS;
  const recent = sessions.filter(({ lastAt, cwd }) => lastAt > since && worksIn(project, cwd));
  const latest = new Map<string, Written>();
  for (const session of recent) {
    session.turns.forEach(({ writes }, index) => {
      for (const write of writes) {
        if (write.at >= (latest.get(write.path)?.write.at ?? since)) latest.set(write.path, { session, index, write });
      }
    });
  }
  if (latest.size === 0) return [];

  const movedAt = lastCheckout(project);
  const byTurn = new Map<string, Candidate>();
  for (const written of latest.values()) {
    const { session, index, write } = written;
    // An edit that is still waiting or running has not reached the file yet.
    if (write.at <= movedAt || (session.state !== 'done' && index === session.turns.length - 1)) continue;
    const verb = whatBecameOf(write, () => textJustAfter(project, write));
    if (!verb || isExplained(written, recent)) continue;
    const what = `The agent's change to ${write.path} was ${verb} by hand`;
    const details = { source: 'revert', what, score: verb === 'reverted' ? 0.7 : 0.5, path: write.path } as const;
    // Undoing a turn's ten files is one miss.
    const candidate = candidateAt(written, [index, 'revert'], { ...details, topic: topicOf(write.path) });
    if (!byTurn.has(candidate.id)) byTurn.set(candidate.id, candidate);
  }
  return [...byTurn.values()];
}

function textJustAfter(project: Project, { path: name, at }: Written['write']): string | undefined {
  const file = path.join(project.root, name);
  return orNothing(() => {
    // A file that is gone may as well have been moved, or have been a scratch file.
    const changedAt = statSync(file).mtimeMs;
    return changedAt > at && changedAt < at + JUST_AFTER_MS ? (readText(file) ?? '') : undefined;
  });
}

/** Undefined where the file's later text still holds the change, or does not tell. */
export function whatBecameOf({ added, removed }: Written['write'], later: () => string | undefined) {
  const whole = added.length + removed.length > 0 ? later() : undefined;
  if (whole === undefined || added.some((line) => whole.includes(line))) return undefined;
  const text = bare(whole);
  const holds = (line: string) => text.includes(bare(line));
  if (added.some(holds)) return undefined;
  if (removed.length > 0 && removed.every(holds))
    return added.length > 0 || removed.length > 1 ? 'reverted' : undefined;
  return added.length > 1 ? 'rewritten' : undefined;
}

/** Without what a formatter changes. */
function bare(code: string): string {
  return code.replace(/[\s'"`,;()]/g, '');
}

/** Whether a later call of any agent may have done it. */
export function isExplained(
  { session: writer, index, write }: Written,
  sessions: readonly SessionWithTurns[],
): boolean {
  const name = path.posix.basename(write.path);
  const laterCalls = sessions.flatMap((session) =>
    session.turns.flatMap(({ calls }, position) => {
      if (session === writer && position === index) {
        const isWrite = ({ id, summary }: (typeof calls)[number]) =>
          write.id ? id === write.id : summary.endsWith(name);
        return calls.slice(calls.findLastIndex(isWrite) + 1);
      }
      const endedAt = session.turns[position + 1]?.at ?? session.lastAt;
      return (session === writer ? position > index : endedAt > write.at) ? calls : [];
    }),
  );
  return laterCalls.some(
    ({ tool, summary }) => SWEEPS.test(summary) || (summary.includes(name) && !/read|view|grep|search/i.test(tool)),
  );
}

/** From the reflog, which is read as a file so that an untrusted folder starts no process. */
function lastCheckout(project: Project): number {
  const reflog = orNothing(() => readText(path.join(ownGitDir(project), 'logs/HEAD'))) ?? '';
  const seconds = [...reflog.slice(-100_000).matchAll(MOVES_HEAD)].at(-1)?.[1];
  return seconds ? (Number(seconds) + 1) * 1000 : 0;
}

/** Another worktree has its own copy of each file. */
function worksIn(project: Project, cwd: string): boolean {
  return cwd === project.root || orNothing(() => findProject(cwd).root) === project.root;
}

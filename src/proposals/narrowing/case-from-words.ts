// A catch whose call is in no session: a script made the change, the transcript is gone, or sessions are not read.
import { actOut, type Sample } from '../../effects/sample';
import type { Guard } from '../../guards/schema';
import { pathMatcher } from '../../project/globs';
import type { Project } from '../../project/project';
import { tryOn } from '../../guards/try-on';
import { type Case, scopeOf } from './case';

export interface Noted extends Pick<Case, 'at' | 'override'> {
  readonly detail: string;
  readonly path?: string | null;
  readonly agent?: string;
  readonly session?: string;
}

export function commandIn(detail: string): string | undefined {
  return /^This would run `(.*)`, which is not allowed\.$/s.exec(detail)?.[1];
}

/** Undefined where the guard no longer catches it, or the words say too little. */
export async function caseFromWords(project: Project, guard: Guard, noted: Noted): Promise<Case | undefined> {
  const { at, detail, agent, session, override } = noted;
  const path = noted.path ?? (guard.kind === 'command' ? undefined : /^(.+?):\d+: /.exec(detail)?.[1]);
  const sample = sampleOf(guard, detail, path);
  // Of any other catch only the place is known, so only a change of scope is known to let it pass or keep it caught.
  const terms = (each: Guard) =>
    JSON.stringify({ ...each, paths: 0, when: 0, except: each.kind === 'layers' ? 0 : [] });
  const isCaughtBy = async (other: Guard) => {
    if (sample) return (await tryOn(project, other, sample)) !== undefined;
    if (path === undefined || !pathMatcher(scopeOf(other))(path)) return false;
    return terms(other) === terms(guard) ? true : undefined;
  };
  if (!(await isCaughtBy(guard))) return undefined;
  return {
    at,
    link: agent && session ? { agent, session } : undefined,
    text: detail,
    findings: [{ path, message: path && detail.startsWith(`${path}:`) ? detail.replace(/^.+?:\d*:? /, '') : detail }],
    effects: sample && actOut(project, sample),
    likeness: guard.kind === 'command' ? detail : undefined,
    override,
    isCaughtBy,
  };
}

function sampleOf(guard: Guard, detail: string, path: string | undefined): Sample | undefined {
  const script = commandIn(detail);
  // The words do not say which branch was checked out.
  if (guard.kind === 'command')
    return script?.endsWith('…') === false ? { script, branch: guard.branches?.[0] } : undefined;
  const does = /^This (?:would )?(create|change|delete)/.exec(detail)?.[1];
  if (guard.kind !== 'paths' || guard.only || !path || !does) return undefined;
  return {
    files: [{ path, before: does === 'create' ? undefined : 'old', after: does === 'delete' ? undefined : 'new' }],
  };
}

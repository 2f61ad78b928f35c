// Validating the config is a third of a hook's work, and its result holds for as long as the two texts do.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import type { InForce } from '../config/in-force';
import type { Check } from '../checks/schema';
import { parseJson } from '../project/json';
import { orNothing } from '../project/or-nothing';
import { acceptedFiles, CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';

export interface Rules {
  readonly rules: InForce;
  /** The first error in the config, with its place. */
  readonly flaw?: string;
}

interface Cached extends Omit<InForce, 'checks'>, Pick<Rules, 'flaw'> {
  readonly key: string;
  readonly checks: [string, Check][];
}

// A cache that cannot be read or written only costs time.
export async function readRules(project: Project): Promise<Rules> {
  const file = path.join(project.worktreeState, 'rules.cache');
  const key = orNothing(() =>
    [version, ...[path.join(project.root, CONFIG_PATH), ...acceptedFiles(project)].map(readText)].join('\0'),
  );
  const cached = orNothing(() => parseJson(readText(file) ?? '') as Cached | undefined);
  const isWhole = [cached?.checks, cached?.guards, cached?.waiting].every(Array.isArray);
  if (cached && isWhole && cached.key === key)
    return { rules: { ...cached, checks: new Map(cached.checks) }, flaw: cached.flaw };

  const { rules, flaw } = (await import('./fresh-rules')).readFreshRules(project);
  const fresh: Cached = { ...rules, checks: [...rules.checks], flaw, key: key ?? '' };
  orNothing(() => {
    mkdirSync(project.worktreeState, { recursive: true });
    writeFileSync(file, JSON.stringify(fresh));
  });
  return { rules, flaw };
}

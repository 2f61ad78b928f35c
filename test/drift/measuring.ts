import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { npmPackage } from '../../scripts/tool-cache';
import { readConfig } from '../../src/config/read-config';
import { measuresOf } from '../../src/drift/measures/measures';
import { measuresNamed, runDrift } from '../../src/drift/run-drift';
import { type Taken, takeMeasure } from '../../src/drift/take-measure';
import { describeFinding } from '../../src/project/finding';
import type { Scratch } from '../support/scratch';

export const CONFIG = '.misslog/config.json';
export const signal = new AbortController().signal;

export function measuresIn({ project }: Scratch, ...names: string[]) {
  return measuresNamed(measuresOf(readConfig(project)), names);
}

export function take(scratch: Scratch, id: string): Promise<Taken> {
  return Promise.any(measuresIn(scratch, id).map((measure) => takeMeasure(scratch.project, measure, signal)));
}

export function drift(scratch: Scratch, day: number, ...names: string[]) {
  const now = () => new Date(Date.UTC(2027, 0, day));
  return runDrift(scratch.project, measuresIn(scratch, ...names), { signal, now });
}

export const shown = ({ findings }: Pick<Taken, 'findings'>) => findings.map(describeFinding);

/** The folder with the real programs of a package. */
export async function programsOf(name: string, version: string): Promise<string> {
  return path.join((await npmPackage(name, version)).slice(0, -name.length), '.bin');
}

export async function install(scratch: Scratch, name: string, version: string, program = name): Promise<Scratch> {
  mkdirSync(scratch.path('node_modules/.bin'), { recursive: true });
  symlinkSync(path.join(await programsOf(name, version), program), scratch.path(`node_modules/.bin/${program}`));
  return scratch;
}

import { actOut, type Sample } from '../effects/sample';
import type { Project } from '../project/project';
import { rule, type Ruling } from './rulings';
import type { Guard } from './schema';

/** What a guard answers to a mistake that is acted out, whatever its mode. */
export async function tryOn(project: Project, guard: Guard, sample: Sample): Promise<Ruling | undefined> {
  return (await rule([['draft', { ...guard, mode: 'block' }]], actOut(project, sample))).rulings[0];
}

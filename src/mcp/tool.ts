import path from 'node:path';
import * as z from 'zod';
import { MisslogError } from '../project/errors';
import { isInside, realPath, relativePath } from '../project/paths';
import type { Project } from '../project/project';
import { oneLine } from '../project/wording';
import type { Knowledge } from './knowledge';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  /** It has git compare the working tree with the index, for which git would run the repository's filters. */
  readonly comparesFiles?: boolean;
  /** Plain data, with what matters most first in each list. It is masked and bounded afterwards. */
  answer(input: z.output<Input>, knowledge: Knowledge, signal: AbortSignal): object | Promise<object>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export const NO_INPUT = z.object({});

/** A name, a path or a query. */
export const words = (description: string) =>
  z.string().max(4096).regex(/\S/, 'must not be empty').describe(description);

export const count = (usual: number, description: string) => z.int().min(1).default(usual).describe(description);

/** A path as an agent gives it, from the root. Nothing is decoded, so `%2e%2e` is only an odd name. */
export function pathInProject({ root }: Project, given: string): string {
  const absolute = path.resolve(root, given.replaceAll('\\', '/'));
  const real = given.includes('\0') || given.startsWith('~/') ? undefined : realPath(absolute);
  if (real === undefined || !isInside(root, real))
    throw new MisslogError(`"${oneLine(given, 200)}" is not inside the repository. Give a path from its root.`);
  return relativePath(root, isInside(root, absolute) ? absolute : real) || '.';
}

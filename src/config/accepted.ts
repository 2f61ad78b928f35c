import * as z from 'zod/mini';
import { checkSchema } from '../checks/schema';
import { guardSchema } from '../guards/schema';
import { acceptedFiles, type Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import type { Config } from './read-config';

/** The checks and guards that a person last accepted. Worktrees are on other branches, so each may have its own. */
export type Accepted = Pick<Config, 'checks' | 'guards'>;

const stored = new StoredFormat(
  1,
  z.object({
    checks: z.array(z.tuple([z.string(), checkSchema])),
    guards: z.array(z.tuple([z.string(), guardSchema])),
  }),
);

export function readAccepted(project: Project): Accepted {
  const { checks, guards } =
    acceptedFiles(project)
      .map((file) => stored.read(file))
      .find(Boolean) ?? {};
  return { checks: new Map(checks), guards: new Map(guards) };
}

export function writeAccepted(project: Project, { checks, guards }: Accepted): Promise<void> {
  return stored.write(acceptedFiles(project)[0], { checks: [...checks], guards: [...guards] });
}

import * as z from 'zod/mini';
import { checkSchema } from '../checks/schema';
import { guardSchema } from '../guards/schema';
import type { FileEdit } from '../project/plan';
import { acceptedFiles, type Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { measureSchema } from './measure-schema';
import type { Config } from './read-config';

/** The checks, guards and measures that a person last accepted. Worktrees are on other branches, so each may have its own. */
export type Accepted = Pick<Config, 'checks' | 'guards' | 'drift'>;

const stored = new StoredFormat(
  1,
  z.object({
    checks: z.array(z.tuple([z.string(), checkSchema])),
    guards: z.array(z.tuple([z.string(), guardSchema])),
    drift: z._default(z.array(z.tuple([z.string(), measureSchema])), []),
  }),
);

export function readAccepted(project: Project): Accepted {
  const { checks, guards, drift } =
    acceptedFiles(project)
      .map((file) => stored.read(file))
      .find(Boolean) ?? {};
  return { checks: new Map(checks), guards: new Map(guards), drift: new Map(drift) };
}

export function writeAccepted(project: Project, accepted: Accepted): Promise<void> {
  return stored.write(acceptedFiles(project)[0], asLists(accepted));
}

export function planAccepted(project: Project, accepted: Accepted): FileEdit {
  return stored.plan(acceptedFiles(project)[0], asLists(accepted));
}

function asLists({ checks, guards, drift }: Accepted) {
  return { checks: [...checks], guards: [...guards], drift: [...drift] };
}

import { posix } from 'node:path';
import * as z from 'zod/mini';
import { AGENTS } from '../agents/agents';
import { checkSchema } from '../checks/schema';
import { guardSchema } from '../guards/schema';
import { ownPath } from '../project/paths';
import { projectPath } from '../project/validation';
import { measureSchema } from './measure-schema';

export const CONFIG_VERSION = 1;
export const DEFAULT_LOG = 'docs/failure-log.md';
export const DEFAULT_STEERING_BUDGET = 4000;

/** Spelt as git would, since the log is told from other files by its path. */
const logPath = projectPath.check(
  z.regex(/\.(?:md|markdown)$/i, 'must name a Markdown file.'),
  z.overwrite((given) => ownPath(posix.normalize(given.replaceAll('\\', '/')))),
);

export const settingSchemas = {
  version: z._default(z.literal(CONFIG_VERSION), CONFIG_VERSION).check(z.describe('The version of this format.')),
  agents: z
    ._default(z.array(z.enum(AGENTS.map((agent) => agent.id))), [])
    .check(z.describe('The agents in use. Run "misslog init" after adding one.')),
  log: z._default(logPath, DEFAULT_LOG).check(z.describe('Where the miss log is kept.')),
  sessions: z
    ._default(z.boolean(), true)
    .check(z.describe("Whether the agents' transcripts of this repository are read. They never leave the machine.")),
  steeringBudget: z
    ._default(z.int().check(z.positive()), DEFAULT_STEERING_BUDGET)
    .check(z.describe('How many tokens of steering an agent should load in every session, at most.')),
};

/** For completion and validation in the editor. Misslog itself reads each part alone, so one flaw spoils no other. */
export function configJsonSchema(): object {
  const schema = z.object({
    ...settingSchemas,
    checks: z.optional(z.record(z.string(), checkSchema)).check(z.describe('Commands that pass or fail, by name.')),
    guards: z.optional(z.record(z.string(), guardSchema)).check(z.describe('Rules that Misslog judges, by name.')),
    drift: z.optional(z.record(z.string(), measureSchema)).check(z.describe('What "misslog drift" measures, by name.')),
  });
  return {
    ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }),
    allowComments: true,
    allowTrailingCommas: true,
  };
}

import * as z from 'zod/mini';
import { messageOf } from '../project/errors';

/** From the weakest to the strictest. */
export const MODES = ['off', 'observe', 'warn', 'block'] as const;

const word = z.string().check(z.minLength(1));

const regex = word.check((context) => {
  try {
    new RegExp(context.value);
  } catch (error) {
    context.issues.push({ code: 'custom', input: context.value, message: `cannot be used. ${messageOf(error)}.` });
  }
});

const common = {
  mode: z
    ._default(z.enum(MODES), 'block')
    .check(z.describe('block refuses the call, warn tells the agent and you, observe only counts, off does nothing.')),
  fix: z.optional(z.string()).check(z.describe('What the agent is told to do instead.')),
};

const pathsGuard = z.object({
  kind: z.literal('paths').check(z.describe('Keeps agents from changing or deleting these files.')),
  paths: z.array(word).check(z.minLength(1), z.describe('Globs from the root. Start one with ! to make an exception.')),
  ...common,
});

const commandGuard = z
  .object({
    kind: z.literal('command').check(z.describe('Keeps agents from running a command.')),
    program: z.optional(word).check(z.describe('The name of the program, such as "git".')),
    args: z.optional(z.array(word)).check(z.describe('Words that must all be there, subcommand first.')),
    flags: z.optional(z.array(word)).check(z.describe('Flags of which at least one must be there.')),
    match: z.optional(regex).check(z.describe('A regular expression, tried on each command of a script.')),
    ...common,
  })
  .check(z.refine((guard) => Boolean(guard.program ?? guard.match), 'needs a "program" or a "match".'));

export const guardSchema = z.discriminatedUnion('kind', [pathsGuard, commandGuard]);

export type Guard = z.output<typeof guardSchema>;
export type GuardDraft = z.input<typeof guardSchema>;
export type PathsGuard = z.output<typeof pathsGuard>;
export type CommandGuard = z.output<typeof commandGuard>;

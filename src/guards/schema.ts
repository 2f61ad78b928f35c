import * as z from 'zod/mini';
import { messageOf } from '../project/errors';
import { MODES } from './modes';

const word = z.string().check(z.minLength(1));

export const regex = word.check((context) => {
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

const globs = z.array(word).check(z.minLength(1));
const scope = z.optional(globs).check(z.describe('Limits it to these globs. Start one with ! to make an exception.'));
const kind = <Name extends string>(name: Name, description: string) => z.literal(name).check(z.describe(description));

const pathsGuard = z.object({
  kind: kind('paths', 'Keeps agents from creating, changing or deleting these files.'),
  paths: globs.check(z.describe('Globs from the root. Start one with ! to make an exception.')),
  only: z
    .optional(z.enum(['new', 'existing', 'deleted', 'by-hand']))
    .check(
      z.describe('Forbids only new files, changes to committed ones, deletions, or edits that no generator made.'),
    ),
  ...common,
});

const words = z.optional(z.array(word).check(z.minLength(1)));

const commandException = z
  .object({
    command: z.optional(word).check(z.describe('The whole command, word for word.')),
    flags: words.check(z.describe('Flags that must all be there.')),
    operands: words.check(z.describe('All of its words but the flags, in order. One that ends in * is a prefix.')),
    branches: words.check(z.describe('It acts on no other branch. One that ends in * is a prefix.')),
  })
  .check(z.refine((parts) => Object.keys(parts).length > 0, 'needs a "command", "flags", "operands" or "branches".'));

const commandGuard = z
  .object({
    kind: kind('command', 'Keeps agents from running a command.'),
    program: z.optional(word).check(z.describe('The name of the program, such as "git".')),
    args: z.optional(z.array(word)).check(z.describe('Words that must all be there, subcommand first.')),
    flags: z.optional(z.array(word)).check(z.describe('Flags of which at least one must be there.')),
    match: z.optional(regex).check(z.describe('A regular expression, tried on each command of a script.')),
    branches: z
      .optional(z.array(word).check(z.minLength(1)))
      .check(z.describe('Forbids it only on these branches: the one that a push goes to, or the one checked out.')),
    except: z.optional(z.array(commandException)).check(z.describe('A command passes if it meets all of one entry.')),
    ...common,
  })
  .check(z.refine((guard) => Boolean(guard.program ?? guard.match), 'needs a "program" or a "match".'));

const contentGuard = z.object({
  kind: kind('content', 'Keeps new text that matches out of the files.'),
  paths: scope,
  match: regex.check(z.describe('A regular expression. ^ and $ match at each line.')),
  only: z.optional(z.literal('code')).check(z.describe('Leaves out matches that start in a comment or a string.')),
  except: z.optional(z.array(word)).check(z.describe('Whole lines that may match, without their indent.')),
  ...common,
});

const togetherGuard = z.object({
  kind: kind('together', 'Asks that one change comes with another.'),
  when: globs.check(z.describe('When one of these changes…')),
  also: globs.check(z.describe('…one of these must change too.')),
  ...common,
});

const layersGuard = z.object({
  kind: kind('layers', 'Keeps a layer from importing one above it.'),
  layers: z.array(z.object({ name: word, paths: globs })).check(z.minLength(1), z.describe('Lowest first.')),
  except: z
    .optional(z.array(z.object({ paths: globs, imports: words })))
    .check(z.describe('Files that may import from above: anything, or only these imports as they are written.')),
  ...common,
});

export const guardSchema = z.discriminatedUnion('kind', [
  pathsGuard,
  commandGuard,
  contentGuard,
  togetherGuard,
  layersGuard,
  z.object({
    kind: kind('keep-tests', 'Keeps tests from being deleted, skipped or loosened.'),
    paths: scope,
    ...common,
  }),
  z.object({ kind: kind('keep-checks', 'Keeps lint and type checks from being silenced.'), paths: scope, ...common }),
]);

export type Guard = z.output<typeof guardSchema>;
export type GuardDraft = z.input<typeof guardSchema>;
export type GuardOf<Kind extends Guard['kind']> = Extract<Guard, { kind: Kind }>;

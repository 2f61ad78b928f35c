import type { Effects } from '../../effects/effects';
import { type CommandException, forbiddenIn, spell } from '../../guards/command-guard';
import { branchesOf } from '../../guards/on-branches';
import type { GuardOf } from '../../guards/schema';
import { orNothing } from '../../project/or-nothing';
import { listed } from '../../project/wording';
import type { ShellCommand } from '../../shell/commands';
import { hasFlag, readArguments } from '../../shell/options';
import { COSTS, type Step } from './step';

/** With one of these a command does nothing. */
const REHEARSALS = ['--dry-run', '--dryrun', '--help', '--version'];

type Way = readonly [exception: CommandException, passes: string, cost: number];

export function commandSteps(guard: GuardOf<'command'>, effects: Effects): Step[] {
  const targets = branchesOf(effects);
  const ways = (orNothing(() => forbiddenIn(guard, effects)) ?? []).map((command) =>
    waysFor(guard, command, targets[effects.commands.indexOf(command)] ?? []).sort((a, b) => a[2] - b[2]),
  );
  // A script may hold several forbidden commands, each of which needs its own exception.
  const cheapest = [...new Map(ways.flatMap((own) => own.slice(0, 1)).map((way) => [way[1], way])).values()];
  return [cheapest, ...ways.flat().map((way) => [way])].map((chosen) => ({
    field: 'except',
    add: chosen.map(([exception]) => exception),
    passes: listed(chosen.map(([, passes]) => passes)),
    cost: chosen.reduce((sum, [, , cost]) => sum + cost, 0),
    isPattern: chosen.some(([, , cost]) => cost >= COSTS.general),
  }));
}

function waysFor(guard: GuardOf<'command'>, command: ShellCommand, targets: readonly (string | undefined)[]): Way[] {
  const { flags, operands } = readArguments(command.args);
  const words = operands.map(({ value }) => value);
  const branches = command.program === 'git' ? targets.filter((name) => name !== undefined) : [];
  // What git does depends on the branch, which the words may not name.
  const isPinned = branches.length > 0 && !branches.every((name) => words.includes(name));
  const [where, on] = isPinned ? [{ branches }, ` on ${listed(branches)}`] : [{}, ''];
  const isBlindPush = command.program === 'git' && words.includes('push') && branches.length < targets.length;
  const own = [...(guard.program?.split(/\s+/) ?? []), ...(guard.args ?? []), ...(guard.flags ?? [])];

  const ways: Way[] = flags
    .filter((flag) => !hasFlag([flag], ...own) && !hasFlag(own, flag))
    .map((flag) => [
      { flags: [flag] },
      `a call with ${flag}`,
      REHEARSALS.includes(flag) ? COSTS.slight : COSTS.general,
    ]);
  if (isBlindPush || command.args.some(({ known }) => !known)) return ways;
  ways.push([{ command: spell(command), ...where }, `\`${spell(command)}\`${on}`, COSTS.exact]);
  const withOperands = (patterns: string[], cost: number): Way => [
    { operands: patterns, ...where },
    `\`${[command.program, ...patterns].join(' ')}\`${on}, with any flags`,
    cost,
  ];
  if (words.some((word) => !own.includes(word)) && words.every((word) => !word.endsWith('*'))) {
    ways.push(withOperands(words, COSTS.related));
    for (const [index, word] of words.entries())
      for (const prefix of prefixesOf(word)) ways.push(withOperands(words.with(index, prefix), COSTS.general));
  }
  const [branch, second] = branches;
  if (branch && !second) {
    ways.push([{ branches: [branch] }, `a call on ${branch}`, COSTS.related]);
    for (const prefix of prefixesOf(branch)) ways.push([{ branches: [prefix] }, `a call on ${prefix}`, COSTS.general]);
  }
  return ways;
}

/** The longest first. */
function prefixesOf(word: string): string[] {
  return [...word.matchAll(/(?<=\w)[/_-](?=.)/g)].map(({ index }) => `${word.slice(0, index + 1)}*`).reverse();
}

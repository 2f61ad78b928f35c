import path from 'node:path';
import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
} from 'unbash';
import { MisslogError } from '../project/errors';
import { branchesIn, type Condition } from './conditions';
import { afterOwnFlags, readArguments } from './options';
import { readRedirects, type Redirects } from './redirects';
import { expandWord, expandWords, literal, type ShellWord, spelledOut, type Variables } from './words';
import { inlineScript, wrappedCommand } from './wrappers';

const MAX_SCRIPT_LENGTH = 1_000_000;
const MAX_COMMANDS = 20_000;
/** Of shells, functions and wrappers. */
const MAX_DEPTH = 10;
const MAX_VALUE_LENGTH = 100_000;
const TOO_DEEP = 'The command nests too deeply.';

/** One simple command of a script. Words in quotes, comments and heredocs never become one. */
export interface ShellCommand extends Redirects {
  /** The name alone: `git` for `/usr/bin/git`. Empty for a bare redirect or assignment. */
  readonly program: string;
  readonly executable: ShellWord;
  readonly args: readonly ShellWord[];
  readonly assignments: readonly string[];
  readonly pipedFrom?: ShellCommand;
  /** The program that runs it, such as `xargs`. */
  readonly wrapper?: string;
  /** Stands for the redirects of a loop or a group. */
  readonly isGroup?: boolean;
  /** It runs only if all of these hold. */
  readonly conditions?: readonly Condition[];
  /** Stands for a run with each match of a glob, which cannot be told apart. */
  readonly isRepeated?: boolean;
  /** Undefined after a `cd` to somewhere that cannot be known. */
  readonly cwd: string | undefined;
}

interface Scope {
  cwd: string | undefined;
  readonly variables: Map<string, ShellWord>;
  readonly pushed: (string | undefined)[];
  readonly depth: number;
  readonly found: ShellCommand[];
  conditions?: readonly Condition[];
  isRepeated?: boolean;
  readonly functions: Map<string, SyntaxNode>;
  readonly wrapper?: string;
  readonly pipedFrom?: ShellCommand;
}

/** Every command that a script may run, including those behind wrappers, substitutions and `sh -c`. */
export function commandsIn(script: string, cwd: string | undefined, variables: Variables = new Map()): ShellCommand[] {
  if (script.length > MAX_SCRIPT_LENGTH) throw new MisslogError('The command is longer than a million characters.');
  const scope: Scope = { cwd, variables: new Map(variables), pushed: [], depth: 0, found: [], functions: new Map() };
  moveTo(scope, cwd);
  try {
    visit(parse(script), scope);
  } catch (error) {
    throw error instanceof RangeError ? new MisslogError(TOO_DEEP) : error;
  }
  return scope.found;
}

function visit(node: SyntaxNode, scope: Scope): void {
  if (node.type === 'Function') return void scope.functions.set(node.name.value, node.body);
  if (node.type === 'For' && node.wordlist) {
    const { isRepeated } = scope;
    for (const word of node.wordlist) visit(word, scope);
    for (const value of node.wordlist.flatMap((word) => expandWords(word, scope.variables))) {
      scope.variables.set(node.name.value, value);
      scope.isRepeated = isRepeated === true || value.glob !== undefined;
      visit(node.body, scope);
    }
    scope.isRepeated = isRepeated;
    return;
  }
  if (node.type === 'AndOr' || node.type === 'If') {
    const { conditions: outer } = scope;
    for (const [branch, conditions] of branchesIn(node, (word) => onlyPathOf(word, scope))) {
      scope.conditions = conditions.length > 0 ? [...(outer ?? []), ...conditions] : outer;
      visit(branch, scope);
    }
    scope.conditions = outer;
    return;
  }
  if (node.type === 'Redirected') record([], [], node.redirects, scope, true);
  if (node.type === 'Pipeline' && node.commands.length > 1) {
    let pipedFrom: ShellCommand | undefined;
    for (const child of node.commands) {
      visit(child, { ...fork(scope), pipedFrom });
      pipedFrom = child.type === 'Command' ? scope.found.at(-1) : undefined;
    }
    return;
  }
  const isSubshell = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'].includes(node.type);
  const inner = isSubshell ? fork(scope) : scope;
  forEachChild(node, (child) => visit(child, inner));
  if (node.type === 'Command') visitCommand(node, scope);
}

function visitCommand(node: Command, scope: Scope): void {
  const prefix = node.prefix.filter((part) => part.type === 'Assignment');
  const assignments = prefix.map((assignment) => assign(assignment, node.name ? fork(scope) : scope).value);
  const words = (node.name ? [node.name, ...node.args] : []).flatMap((word) =>
    word.type === 'Word' ? expandWords(word, scope.variables) : assign(word, scope),
  );
  record(words, assignments, node.redirects, scope);
}

function assign({ name, value, text }: Assignment, scope: Scope): ShellWord {
  const expanded = value.type === 'Word' ? expandWord(value, scope.variables) : undefined;
  // A value that is built from itself doubles with each line.
  const word = expanded && expanded.value.length <= MAX_VALUE_LENGTH ? expanded : { value: text, known: false };
  const isSpelledOut = word.known && !/[$`~]/.test(text);
  scope.variables.set(name, isSpelledOut ? spelledOut(word.value) : word);
  return { value: `${name}=${word.value}`, known: word.known };
}

function record(
  words: readonly ShellWord[],
  assignments: string[],
  redirects: readonly Redirection[],
  scope: Scope,
  isGroup = false,
) {
  if (scope.found.length >= MAX_COMMANDS) throw new MisslogError(`The script runs over ${MAX_COMMANDS} commands.`);
  const [executable = literal(''), ...args] = words;
  const program = path.basename(executable.value).replace(/\.(?:exe|cmd)$/i, '');
  const { inputs, outputs, stdin } = readRedirects(redirects, scope.variables);
  const script = inlineScript(program, args, stdin?.value ?? echoed(scope.pipedFrom));
  const ownArgs = args.filter((word) => word.value !== script);
  const { cwd, pipedFrom, wrapper, conditions, isRepeated } = scope;
  scope.found.push({
    program,
    executable,
    args: ownArgs,
    assignments,
    inputs,
    outputs,
    stdin,
    pipedFrom,
    wrapper,
    isGroup,
    conditions,
    isRepeated,
    cwd,
  });

  const wrapped = wrappedCommand(program, args);
  if (wrapped.length > 0) {
    const inner = { ...scope, wrapper: program, depth: deeper(scope) };
    const folder =
      program === 'env' ? readArguments(args.slice(0, -wrapped.length), ['-C', '--chdir']).values : undefined;
    const target = folder?.get('-C') ?? folder?.get('--chdir');
    if (target) inner.cwd = resolveWord(target, cwd);
    record(wrapped, assignments, redirects, inner);
    if (!target) scope.cwd = inner.cwd;
  }
  // A function may also be handed to `trap` by name.
  const called = [program, ...(program === 'trap' ? [args[0]?.value ?? ''] : [])].flatMap(
    (name) => scope.functions.get(name) ?? [],
  );
  for (const body of script === undefined ? called : [parse(script)]) {
    const functions = new Map([...scope.functions].filter(([, each]) => each !== body));
    visit(body, { ...fork(scope), functions, depth: deeper(scope) });
  }
  followFolderChange(program, afterOwnFlags(args)[0] ?? scope.variables.get('HOME'), scope);
}

function deeper({ depth }: Scope): number {
  if (depth >= MAX_DEPTH) throw new MisslogError(TOO_DEEP);
  return depth + 1;
}

function echoed(command: ShellCommand | undefined): string | undefined {
  return command?.program === 'echo' ? command.args.map((word) => word.value).join(' ') : undefined;
}

function followFolderChange(program: string, target: ShellWord | undefined, scope: Scope): void {
  if (program === 'popd') moveTo(scope, scope.pushed.pop());
  if (program === 'pushd') scope.pushed.push(scope.cwd);
  if (program !== 'cd' && program !== 'pushd') return;
  const folder = target?.value === '-' ? scope.variables.get('OLDPWD') : target;
  moveTo(scope, folder && folder.glob === undefined ? resolveWord(folder, scope.cwd) : undefined);
}

/** The absolute path that a word names, where that can be known. */
export function resolveWord(word: ShellWord, cwd: string | undefined): string | undefined {
  if (!word.known || word.value === '') return undefined;
  return path.isAbsolute(word.value) || cwd !== undefined ? path.resolve(cwd ?? '', word.value) : undefined;
}

function onlyPathOf(word: Word, { variables, cwd }: Scope): string | undefined {
  const [only, another] = expandWords(word, variables);
  return only && !another && only.glob === undefined ? resolveWord(only, cwd) : undefined;
}

function moveTo(scope: Scope, folder: string | undefined): void {
  const asWord = (value: string | undefined) => ({ value: value ?? '$PWD', known: value !== undefined });
  scope.variables.set('OLDPWD', asWord(scope.cwd)).set('PWD', asWord(folder)).set('$(pwd)', asWord(folder));
  scope.cwd = folder;
}

function fork(scope: Scope): Scope {
  return { ...scope, variables: new Map(scope.variables), pushed: [...scope.pushed] };
}

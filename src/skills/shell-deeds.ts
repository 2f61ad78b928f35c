// Takes a script apart into what it did. What only looks, or trims output for the model, is dropped.
import { type AndOr, parse, type PipelineNode, type Redirection } from 'unbash';
import { commandsIn, resolveWord, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { readArguments } from '../shell/options';
import type { Deed, FileDeed } from './deed';
import { editsInPlace, onlyLooks, wordsOf } from './looking';

/** They matter only to the commands after them. */
const PREPARES = /^(?:|export|source|\.|unset|nvm|conda)$/;
const SILENCED = /\s+(?:[12&]?>>?\s*(?:\/dev\/null|\/tmp\/\S+)|2>&1)(?=\s|$)/g;
/** A commit's or a pull request's long text is that one change's own. Its first line shows the form. */
const LONG_TEXT = /"\$\(cat <<-?\s*'?(\w+)'?\n([^\n]*)\n(?:[^]*?\n)??\s*\1\n\s*\)"/g;

export interface ScriptDeeds {
  readonly deeds: Deed[];
  /** Where a script that does nothing but change folder leads. */
  readonly movesTo?: string;
}

export function deedsOfScript(script: string, start: string, root: string): ScriptDeeds {
  const read = (text: string, cwd: string) => commandsIn(text, cwd, knownVariables(root));
  const [deeds, preparations]: [Deed[], string[]] = [[], []];
  let [cwd, onlyMoves] = [start, true];
  const isIdle = (text: string) =>
    leaves(read(text, cwd)).every((each) => onlyLooks(each) && filesWrittenBy(each).length === 0);

  for (const text of partsOf(script, isIdle)) {
    const commands = leaves(read(text, cwd));
    const last = commands.at(-1);
    if (!last) continue;
    if (/^(?:cd|pushd)\s/.test(text)) {
      cwd = read(`${text}\n:`, cwd).at(-1)?.cwd ?? cwd;
      continue;
    }
    onlyMoves = false;
    const acting = commands.filter((each) => !onlyLooks(each) && !isFileTool(each));
    const written = commands.flatMap(filesWrittenBy);
    if (PREPARES.test(last.program) && !last.isGroup && written.length === 0) preparations.push(text);
    else if (acting[0]) {
      const own = withoutDetail(text);
      deeds.push({ kind: 'run', script: [...preparations, own].join(' && '), cwd, words: wordsOf(acting[0]) });
    } else deeds.push(...written);
  }
  return { deeds, movesTo: onlyMoves ? cwd : undefined };
}

function withoutDetail(command: string): string {
  return command
    .replace(LONG_TEXT, (_all, _end, line: string) => JSON.stringify(line.trim()))
    .replace(/(?<=(?:-m|--(?:message|reason|body|notes))[ =]")(?:[^"\\]|\\.){80,}(?=")/g, '…')
    .replace(/^git add(?: [^\s-]\S*){4,}$/, 'git add CHANGED_FILES')
    .replace(/.*/, (line) => line.replace(SILENCED, ''));
}

/** The commands of `a && b; c`, each without an idle ending such as `| tail` or `|| true`. */
function partsOf(script: string, isIdle: (text: string) => boolean): string[] {
  const { commands, errors } = parse(script);
  if (errors?.length) return [script.trim()];
  const textOf = (nodes: readonly PipelineNode[]) => {
    const documents = nodes.flatMap(redirectsOf).flatMap((redirect) => {
      return redirect.type === 'HereDoc' ? [redirect.body.text + (redirect.delimiter?.value ?? '')] : [];
    });
    return [script.slice(nodes[0]?.pos, nodes.at(-1)?.end), ...documents].join('\n');
  };
  const trimmed = (nodes: readonly PipelineNode[]) =>
    nodes.slice(0, Math.max(nodes.findLastIndex((node) => !isIdle(textOf([node]))) + 1, 1));
  const split = (node: PipelineNode | AndOr): string[] => {
    if (node.type === 'Pipeline') return [textOf(trimmed(node.commands))];
    if (node.type !== 'AndOr') return [textOf([node])];
    const kept = trimmed(node.commands);
    return node.operators.slice(0, kept.length - 1).includes('||') ? [textOf(kept)] : kept.flatMap(split);
  };
  return commands.flatMap(({ command, background }) => {
    const parts = split(command);
    return parts.map((part, index) => (background && index === parts.length - 1 ? `${part} &` : part));
  });
}

function redirectsOf(node: PipelineNode): readonly Redirection[] {
  if (node.type === 'Pipeline') return node.commands.flatMap(redirectsOf);
  return 'redirects' in node ? node.redirects : [];
}

/** Without those, such as `timeout`, that only start the next. `command -v` starts nothing. */
function leaves(commands: readonly ShellCommand[]): ShellCommand[] {
  if (commands[0]?.program === 'command' && commands[0].args[0]?.value === '-v') return [];
  return commands.filter(({ program }, index) => commands[index + 1]?.wrapper !== program);
}

/** What these do is told by the files that they change. */
function isFileTool(command: ShellCommand): boolean {
  return /^(?:mkdir|touch|tee)$/.test(command.program) || namedFiles(command).length > 0;
}

function filesWrittenBy(command: ShellCommand): FileDeed[] {
  const redirected = command.outputs.flatMap(({ target, appends }): FileDeed[] => {
    const path = resolveWord(target, command.cwd);
    return path === undefined || /^\/(?:dev|tmp)\/[^/]*$/.test(path)
      ? []
      : [{ kind: appends ? 'edit' : 'write', path }];
  });
  return [...redirected, ...namedFiles(command)];
}

function namedFiles(command: ShellCommand): FileDeed[] {
  const { operands, values } = readArguments(command.args, editsInPlace(command) ? ['-e', '-f'] : []);
  const as = (kind: FileDeed['kind'], words = operands) =>
    words.some(({ glob }) => glob !== undefined)
      ? []
      : words.flatMap((word) => resolveWord(word, command.cwd) ?? []).map((path) => ({ kind, path }));
  if (editsInPlace(command)) return as('edit', operands.filter(({ value }) => value).slice(values.size > 0 ? 0 : 1));
  if (command.program === 'rm') return as('delete');
  return command.program === 'tee' || command.program === 'touch' ? as('write') : [];
}

import { existsSync, statSync } from 'node:fs';
import { parse, type SyntaxNode } from 'unbash';
import { launchedBy } from '../agents/formats/hook-dialect';
import { type HarnessFile, type HookCommand, mayRepair, problemIn } from '../agents/formats/source';
import { messageOf } from '../project/errors';
import { displayPath, realPath } from '../project/paths';
import type { Problem } from '../project/problem';
import { readText } from '../project/text-file';
import { commandsIn, resolveWord, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { expandWord } from '../shell/words';
import { inlineScript } from '../shell/wrappers';

export const INTERPRETERS = /^(?:sh|bash|zsh|node|bun|tsx|python[\d.]*|ruby|perl|pwsh)$/;
export const SCRIPT_NAME = /\.(?:sh|bash|[cm]?[jt]s|py|rb|pl|ps1)$/;
const ALWAYS_SUCCEEDS = /^(?:true|:|echo|printf|exit 0)(?: |$)/;
const PASSES_ON_TEXT = /^(?:tail|head|tee|cat)(?: |$)/;
/** Programs that gather or show text, and so have no verdict to lose. */
const JUDGES_NOTHING = /^(?:|:|true|exit|cd|cat|echo|printf|git|ls|date|pwd|jq|tail|head|tee|sort|wc)$/;
const ANSWERS_ON_PURPOSE = /\bexit [1-9$]|(?:decision|permission)\\?["']?\s*:/i;
const LOOKS_FIRST = /\[\[? |\btest -|\bcommand -v|\bwhich |\bif /;
const WINDOWS_PATH = /[\w.]\\[\w.]/;

export function commandProblems(file: HarnessFile, command: HookCommand): Problem[] {
  if (launchedBy(command.text)) return [];
  try {
    return [...statusProblems(file, command), ...scriptProblems(file, command)];
  } catch (error) {
    const message = `Misslog could not inspect this command. ${messageOf(error)}`;
    return [problemIn(file, command.line, message, undefined, 'info')];
  }
}

function statusProblems(file: HarnessFile, command: HookCommand): Problem[] {
  const cause = swallower(command.text);
  const outcome = command.canBlock ? 'so this hook can never block' : 'so a failure passes unseen';
  return cause ? [problemIn(file, command.line, `The exit status is lost to ${cause}, ${outcome}.`)] : [];
}

/** Reports only what is sure: a command that looks before it leaps, or builds its path at run time, is left alone. */
function scriptProblems(file: HarnessFile, { text, line, cwd, rootVariables }: HookCommand): Problem[] {
  if (LOOKS_FIRST.test(text) || WINDOWS_PATH.test(text)) return [];
  const variables = knownVariables(file.folder, rootVariables);
  // A later command's script may be one that an earlier command builds.
  const commands = commandsIn(text, cwd, variables).filter(
    ({ program }) => !/^(?:|cd|set|export|git|env|exec)$/.test(program),
  );
  const first = commands.find(
    ({ program, args }) => !INTERPRETERS.test(program) || !/^-\w*c$/.test(args[0]?.value ?? ''),
  );
  const script = first && scriptOf(first);
  if (!script) return [];
  const shown = displayPath(file.root, script.file);
  if (!existsSync(script.file)) return [problemIn(file, line, `This hook runs ${shown}, which does not exist.`)];
  if (!script.direct || process.platform === 'win32' || statSync(script.file).mode & 0o111) return [];
  const edits = () => [{ path: shown, before: readText(script.file), after: readText(script.file), executable: true }];
  const repair = mayRepair(file, realPath(script.file)) ? { title: 'Make it executable', edits } : undefined;
  return [problemIn(file, line, `This hook runs ${shown}, which is not executable.`, repair)];
}

function scriptOf({ program, executable, args, cwd }: ShellCommand): { file: string; direct: boolean } | undefined {
  const [operand] = args;
  const interpreted =
    INTERPRETERS.test(program) && operand && SCRIPT_NAME.test(operand.value) && !operand.value.startsWith('-');
  const word = interpreted ? operand : executable;
  const isPath = interpreted === true || word.value.includes('/');
  const file = isPath && word.glob === undefined && !/^\w:|%/.test(word.value) ? resolveWord(word, cwd) : undefined;
  return file === undefined ? undefined : { file, direct: !interpreted };
}

/** What makes the command succeed whatever its check says. One that answers in JSON, or exits on purpose, is fine. */
function swallower(text: string): string | undefined {
  const hasVerdict = commandsIn(text, undefined).some(({ program }) => !JUDGES_NOTHING.test(program));
  if (!hasVerdict || ANSWERS_ON_PURPOSE.test(text)) return undefined;
  const statements = parse(text).commands;
  const last = statements.at(-1)?.command;
  const source = (node: SyntaxNode | undefined) => (node ? text.slice(node.pos, node.end) : '');
  const final = last?.type === 'AndOr' || last?.type === 'Pipeline' ? last.commands.at(-1) : last;
  if (last?.type === 'AndOr' && last.operators.at(-1) === '||' && ALWAYS_SUCCEEDS.test(source(final))) {
    return `"|| ${ALWAYS_SUCCEEDS.exec(source(final))?.[0].trim() ?? ''}"`;
  }
  const pipeline = [last, final].find((node) => node?.type === 'Pipeline');
  const filter = source(pipeline?.commands.at(-1));
  if (PASSES_ON_TEXT.test(filter) && !text.includes('pipefail')) return `the pipe to ${filter.split(' ')[0] ?? ''}`;
  const stopsAtFailure = /\bset -\w*e/.test(text);
  if (statements.length > 1 && !stopsAtFailure && /^(?:true|exit 0)$/.test(source(last))) return `"; ${source(last)}"`;
  if (final?.type !== 'Command' || !final.name) return undefined;
  const args = final.args.flatMap((word) => (word.type === 'Word' ? [expandWord(word, new Map())] : []));
  const inner = inlineScript(final.name.value, args);
  return inner === undefined ? undefined : swallower(inner);
}

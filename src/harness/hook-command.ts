import { existsSync, statSync } from 'node:fs';
import { parse, type SyntaxNode } from 'unbash';
import { launchedBy } from '../agents/formats/hook-dialect';
import { type HarnessFile, type HookCommand, problemIn } from '../agents/formats/source';
import { displayPath } from '../project/paths';
import type { Problem } from '../project/problem';
import { readText } from '../project/text-file';
import { commandsIn, resolveWord, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { expandWord } from '../shell/words';
import { inlineScript } from '../shell/wrappers';

const INTERPRETERS = /^(?:sh|bash|zsh|node|bun|tsx|python[\d.]*|ruby|perl|pwsh)$/;
const SCRIPT_NAME = /\.(?:sh|bash|[cm]?[jt]s|py|rb|pl|ps1)$/;
const ALWAYS_SUCCEEDS = /^(?:true|:|echo|printf|exit 0)(?: |$)/;
const PASSES_ON_TEXT = /^(?:tail|head|tee|cat)(?: |$)/;

export function commandProblems(file: HarnessFile, command: HookCommand): Problem[] {
  if (launchedBy(command.text)) return [];
  const cause = swallower(command.text);
  const outcome = command.canBlock ? 'so this hook can never block' : 'so a failure passes unseen';
  const swallowed = problemIn(file, command.line, `The exit status is lost to ${cause}, ${outcome}.`);
  return [...(cause ? [swallowed] : []), ...scriptProblems(file, command)];
}

/** Reports only what is sure: a command that looks before it leaps, or builds its path at run time, is left alone. */
function scriptProblems(file: HarnessFile, { text, line, cwd, rootVariables }: HookCommand): Problem[] {
  if (/\[\[? |\btest -|\bcommand -v|\bwhich |\bif /.test(text)) return [];
  const variables = knownVariables(file.folder, rootVariables);
  // A later command's script may be one that an earlier command builds.
  const commands = commandsIn(text, cwd, variables).filter(
    ({ program }) => !/^(?:|cd|set|export|git|env|exec)$/.test(program),
  );
  const first = commands.find((command) => !/^-\w*c$/.test(command.args[0]?.value ?? ''));
  const script = first && scriptOf(first);
  if (!script) return [];
  const shown = displayPath(file.root, script.file);
  if (!existsSync(script.file)) return [problemIn(file, line, `This hook runs ${shown}, which does not exist.`)];
  if (!script.direct || process.platform === 'win32' || statSync(script.file).mode & 0o111) return [];
  const edits = () => [{ path: shown, before: readText(script.file), after: readText(script.file), executable: true }];
  return [
    problemIn(file, line, `This hook runs ${shown}, which is not executable.`, { title: 'Make it executable', edits }),
  ];
}

function scriptOf({ program, executable, args, cwd }: ShellCommand): { file: string; direct: boolean } | undefined {
  const [operand] = args;
  const interpreted =
    INTERPRETERS.test(program) && operand && SCRIPT_NAME.test(operand.value) && !operand.value.startsWith('-');
  const word = interpreted ? operand : executable;
  const isPath = interpreted === true || word.value.includes('/');
  const file = isPath && word.glob === undefined && !/^\w:|[%\\]/.test(word.value) ? resolveWord(word, cwd) : undefined;
  return file === undefined ? undefined : { file, direct: !interpreted };
}

/** What makes the command succeed whatever its check says. One that answers in JSON, or exits on purpose, is fine. */
function swallower(text: string): string | undefined {
  if (/\bexit [1-9$]|decision|permission/i.test(text)) return undefined;
  const statements = parse(text).commands;
  const last = statements.at(-1)?.command;
  const source = (node: SyntaxNode | undefined) => (node ? text.slice(node.pos, node.end) : '');
  const final = last?.type === 'AndOr' || last?.type === 'Pipeline' ? last.commands.at(-1) : last;
  if (last?.type === 'AndOr' && last.operators.at(-1) === '||' && ALWAYS_SUCCEEDS.test(source(final))) {
    return `"|| ${source(final).split(' ')[0] ?? ''}"`;
  }
  const pipeline = [last, final].find((node) => node?.type === 'Pipeline');
  const filter = source(pipeline?.commands.at(-1));
  const onlyPrints = /^(?:cat|echo|printf|git|ls|date|jq)\b/.test(source(pipeline));
  if (PASSES_ON_TEXT.test(filter) && !onlyPrints && !text.includes('pipefail'))
    return `the pipe to ${filter.split(' ')[0] ?? ''}`;
  if (statements.length > 1 && /^(?:true|exit 0)$/.test(source(last))) return `"; ${source(last)}"`;
  if (final?.type !== 'Command' || !final.name) return undefined;
  const args = final.args.flatMap((word) => (word.type === 'Word' ? [expandWord(word, new Map())] : []));
  const inner = inlineScript(final.name.value, args);
  return inner === undefined ? undefined : swallower(inner);
}

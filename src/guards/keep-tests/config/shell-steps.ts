// The commands of a script, each with whether its failure fails the script.
import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { commandsIn } from '../../../shell/commands';

export interface Step {
  /** The program and its arguments, without wrappers such as `npx`. */
  readonly words: readonly string[];
  readonly assignments: readonly string[];
  readonly canFail: boolean;
}

interface Shell {
  stopsAtError: boolean;
  failsPipes: boolean;
  hasExited: boolean;
  readonly source: string;
  readonly steps: Step[];
}

const READS_STATUS = /\$\?|PIPESTATUS/;
const FAILS = /\b(?:exit|return)\b(?! +["']?0)|\bfalse\b|\w=[1$]|\b(?:die|fail|error)\w* /;
const PRINTS = /\b(?:echo|printf)\b(?:"[^"]*"|'[^']*'|>&|[^;&|\n])*/g;

/** Saying that the tests failed fails nothing. What goes to a file may be acted on later, so it stays. */
function withoutMessages(script: string): string {
  const isSaved = (command: string) => />(?!&| *\/dev\/)/.test(command.replace(/"[^"]*"|'[^']*'/g, 'word'));
  return script.replace(PRINTS, (command) => (isSaved(command) ? command : ''));
}

function passesFailureOn(handler: string): boolean {
  const acts = withoutMessages(handler);
  return FAILS.test(acts) || READS_STATUS.test(acts);
}

export function stepsOf(source: string, stopsAtError: boolean): Step[] {
  const shell: Shell = {
    source,
    stopsAtError: stopsAtError || /^#!.* -\w*e/.test(source),
    failsPipes: /^#!.*pipefail/.test(source),
    hasExited: false,
    steps: [],
  };
  visit(parse(source), shell, true, true);
  return shell.steps;
}

/** `isLast` says that the node's status becomes the script's. `counts` is false where its failure is caught. */
function visit(node: SyntaxNode, shell: Shell, isLast: boolean, counts: boolean): void {
  const textOf = ({ pos, end }: { pos: number; end: number }) => shell.source.slice(pos, end);
  if (node.type === 'Script' || node.type === 'CompoundList') {
    node.commands.forEach((statement, index) => {
      const next = node.commands[index + 1];
      const isInverted = node.type === 'Script' && /^!\s(?!.*&&)/s.test(textOf(statement));
      visit(
        statement,
        shell,
        next ? READS_STATUS.test(withoutMessages(textOf(next))) : isLast,
        counts && !statement.background && !isInverted,
      );
      if (node.type === 'Script' && /^exit\b/.test(textOf(statement))) shell.hasExited = true;
    });
  } else if (node.type === 'AndOr') {
    node.commands.forEach((command, index) => {
      const rescue = node.commands.find((_, at) => at > index && node.operators[at - 1] === '||');
      const earlier = node.commands[index - 1];
      const isDead =
        earlier !== undefined &&
        (node.operators[index - 1] === '||' ? /^(?:true|:|echo\b.*)$/ : /^(?:false|exit\b.*)$/).test(textOf(earlier));
      visit(command, shell, isLast, counts && !isDead && (!rescue || passesFailureOn(textOf(rescue))));
    });
  } else if (node.type === 'Pipeline') {
    node.commands.forEach((command, index) =>
      visit(
        command,
        shell,
        isLast,
        counts && (shell.failsPipes || index === node.commands.length - 1 || shell.source.includes('PIPESTATUS')),
      ),
    );
  } else if (node.type === 'If') {
    visit(node.clause, shell, true, counts && passesFailureOn(shell.source.slice(node.clause.end, node.end)));
    visit(node.then, shell, isLast, counts && !/^false\b/.test(textOf(node.clause)));
    for (const branch of [...node.elif, ...(node.else ? [node.else] : [])]) visit(branch, shell, isLast, counts);
  } else if (node.type === 'Command') {
    record(textOf(node), shell, counts && (isLast || shell.stopsAtError) && !shell.hasExited);
  } else {
    forEachChild(node, (child) => visit(child, shell, isLast || node.type === 'Function', counts));
  }
}

function record(text: string, shell: Shell, canFail: boolean): void {
  if (/^set\b/.test(text)) {
    if (/ [-+]\w*e|errexit/.test(text)) shell.stopsAtError = !/ \+\w*e|\+o errexit/.test(text);
    if (text.includes('pipefail')) shell.failsPipes = !text.includes('+o');
  }
  const commands = commandsIn(text, undefined);
  // A wrapper is listed before the command that it runs.
  for (const { program, args, assignments } of commands.slice(-1)) {
    shell.steps.push({ words: [program, ...args.map(({ value }) => value)], assignments, canFail });
  }
}

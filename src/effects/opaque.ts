import type { ShellCommand } from '../shell/commands';
import { isPredicted, mayWrite } from './file-commands';

const ONLY_READS =
  /^(?:|:|true|false|cd|pwd|ls|cat|head|tail|wc|grep|rg|echo|printf|which|test|\[|diff|stat|file|jq|cut|tr|nl|date|sleep|git (?:status|diff|log|show|blame|grep|ls-files|rev-parse))$/;

/** Whether a command may change files that the prediction does not name. */
export function isOpaque(command: ShellCommand): boolean {
  const { program, args, outputs, cwd } = command;
  if (cwd === undefined || outputs.some(({ target }) => !target.known)) return true;
  if (command.isRepeated && mayWrite(command)) return true;
  if (isPredicted(command)) return command.wrapper === 'xargs' || args.some((word) => !word.known);
  if (program === 'find') return args.some((word) => /^-(?:delete|exec|ok|f(?:print|ls))/.test(word.value));
  return !ONLY_READS.test(program === 'git' ? `git ${args[0]?.value}` : program);
}

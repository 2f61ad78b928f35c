import type { Measured, Measuring } from '../measure';
import { runTool } from './run-tool';

/** Not the digits in a name, a version, a date or a time. */
const NUMBER = /(?<![\w./-]|\d[:,])-?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?(?![.,:-]?\d)/gi;
/** `tool | wc -l` prints 0 and exits 0 where the tool is missing or fails. */
const FAILURE =
  /not found|not recognized|no such file|permission denied|traceback|\b(?:\w*error|fatal)(?:\[\w+\])?:|^npm (?:error|ERR!)/im;

export async function printedNumber(measuring: Measuring, command: string): Promise<Measured> {
  const run = await runTool(measuring, 'its command', command);
  if (run.exitCode !== 0) throw run.unusable();
  const lastLine =
    run.stdout
      .trimEnd()
      .split(/[\r\n]/)
      .at(-1) ?? '';
  const numbers = (lastLine.match(NUMBER) ?? []).map((text) => Number(text.replaceAll(',', '')));
  const [value] = numbers;
  if (value === undefined || !Number.isFinite(value) || numbers.length > 1)
    throw run.unusable(`the last line of its output has ${numbers.length > 1 ? 'more than one' : 'no'} number`);
  if (value === 0 && FAILURE.test(run.stderr)) throw run.unusable('its command printed an error before its 0');
  return { value, findings: [] };
}

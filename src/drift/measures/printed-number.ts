import type { Measured, Measuring } from '../measure';
import { runTool } from './run-tool';

/** Not the digits in a name, a version, a date or a time. */
const NUMBER = /(?<![\w./-]|\d[:,])-?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?(?![.,:-]?\d)/gi;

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
  return { value, findings: [] };
}

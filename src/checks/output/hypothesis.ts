import { MAX_LINE } from './blocks';
import { ungrouped } from './python-error';

/** An explicit example is in the test's file already. */
const OPENING = /^(?:E +)?(?:Falsifying example|Failing test case): (\S+)\($/;

/** For each way in which a property failed, the arguments that Hypothesis printed, one to a line or more. */
export function hypothesisInputs(test: string, traceback: readonly string[]): string[] {
  const inputs = new Set<string>();
  let open: { margin: string; lines: string[] } | undefined;
  for (const text of ungrouped(traceback)) {
    const name = OPENING.exec(text)?.[1];
    if (name && test.includes(name)) open = { margin: text.slice(0, text.indexOf('Fa')), lines: [] };
    else if (open && text === `${open.margin})`) {
      inputs.add(open.lines.join('\n'));
      open = undefined;
    } else {
      // What is left of a line that was cut must not pass for the value.
      open?.lines.push(text.slice(open.margin.length + 4) + (text.length >= MAX_LINE - 10 ? '…' : ''));
    }
  }
  return [...inputs];
}

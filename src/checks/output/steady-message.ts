import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { oneLine } from '../../project/wording';

/** What differs between two runs of the same failure. */
const UNSTEADY: [RegExp, string][] = [
  [/(?<= at )0x[\da-f]+|\b0x[\da-f]{9,}\b/gi, '0x…'],
  [/(?<=\.\.\.)[\da-fx]{4,}(?=>)/g, ''],
  [/(?<=Mock [^>]{0,100}id=')\d+/g, '…'],
  [/(?<=\bpytest-)\d+/g, '…'],
  [/ \([\d.]+ ?m?s\)|(?<= )\d+\.\d{2,} ?m?s\b/g, ''],
];

/** A failure is known again by its message, in a later run and in another checkout. */
export function steadyMessage(message: string, root: string): string {
  const local = message
    .slice(0, 4000)
    .replaceAll(`${pathToFileURL(root).href}/`, '')
    .replaceAll(root + path.sep, '');
  const [outside = '', ...temporary] = local.split(tmpdir() + path.sep);
  const named = [outside, ...temporary.map((rest) => rest.replace(/^[\w.-]+/, '…'))].join(tmpdir() + path.sep);
  return oneLine(
    UNSTEADY.reduce((text, [pattern, instead]) => text.replace(pattern, instead), named),
    500,
  );
}

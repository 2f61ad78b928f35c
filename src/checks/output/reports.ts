import { stripVTControlCharacters } from 'node:util';
import { readJunit } from './junit';
import type { Located } from './located';
import { readSarif } from './sarif';

/** A whole JUnit or SARIF document. Undefined where it is neither, or was cut short. */
export function readReport(text: string): Located[] | undefined {
  const document = stripVTControlCharacters(text).trim();
  try {
    // Runners write colour codes into their XML, where the escape character is not allowed.
    return document.startsWith('<') ? readJunit(document.replace(/&#(?:27|x1b);\[[\d;]*m/gi, '')) : readSarif(document);
  } catch {
    return undefined;
  }
}

/** The reports that stand among other output, and that other output. */
export function takeReports(output: string): { reported: Located[]; rest: string } {
  const lines = output.split('\n');
  const reported: Located[][] = [];
  let open: { from: number; closes: (text: string) => boolean } | undefined;
  for (const [index, text] of lines.entries()) {
    const closes = closerOf(text);
    // A report's own lines are indented or are XML, so a brace that came before this one opened none.
    if (closes && (!open || (lines[open.from]?.startsWith('{') ?? false))) open = { from: index, closes };
    if (!open?.closes(text)) continue;
    const document = lines.slice(open.from, index + 1).join('\n');
    const found = /"runs"|<testsuite/.test(document) ? readReport(document) : undefined;
    if (found) {
      reported.push(found);
      lines.fill('', open.from, index + 1);
    }
    open = undefined;
  }
  return { reported: reported.flat(), rest: lines.join('\n') };
}

function closerOf(first: string): ((text: string) => boolean) | undefined {
  if (first.startsWith('{')) return (text) => /^[{}]/.test(text) && text.trimEnd().endsWith('}');
  const root = /^(?:<\?xml[^>]*>)?<(testsuites?)[\s>]/.exec(first)?.[1];
  return root ? (text) => text.trimEnd().endsWith(`</${root}>`) : undefined;
}

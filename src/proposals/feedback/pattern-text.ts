// A pattern as an instruction, and each of its cases as evidence.
import { asSentence } from '../../project/wording';
import type { Correction } from './corrections';
import { contentOf, isRequest } from './gist';
import type { Pattern } from './patterns';

export function instructionFor(pattern: Pattern, taskOf: (run: string) => string): string {
  const [{ unit, isWanted, replaces }] = pattern;
  const text = withoutTask(pattern, taskOf);
  switch (unit) {
    case 'comment':
      return isRequest(text)
        ? asSentence(text.replace(/^please,? /i, '').replace(/^./, (first) => first.toUpperCase()))
        : `Earlier work got this comment: "${asSentence(text)}"`;
    case 'section':
      return isWanted ? `Include a section "${text}".` : `Leave out the section "${text}".`;
    case 'words':
      if (replaces !== undefined) return `Write "${text}" in place of "${replaces}".`;
      return isWanted ? `Where it fits, add "${text}".` : `Leave out the words "${text}".`;
    case 'sentence':
      return `${isWanted ? 'Include' : 'Leave out'} this: "${asSentence(text)}"`;
    case 'form':
      return isWanted ? `Use ${text}.` : `Do not use ${text}.`;
    case 'length':
      return isWanted ? 'Go into detail.' : 'Keep it short.';
  }
}

export function describeCorrection({ kind, unit, text, isWanted, replaces, reaction, step }: Correction): string {
  const where = `${reaction.flow}/${step}, run ${reaction.run}`;
  if (unit === 'comment') return `${where}: said "${text}"`;
  const [added, removed] =
    kind === 'comparison' ? ['picked the version with', 'picked the version without'] : ['added', 'removed'];
  if (unit === 'length')
    return `${where}: ${kind === 'comparison' ? 'picked the' : 'wrote a'} ${isWanted ? 'longer' : 'shorter'} version`;
  if (replaces !== undefined) return `${where}: wanted "${text}" for "${replaces}"`;
  return `${where}: ${isWanted ? added : removed} ${unit === 'form' ? text : `${unit === 'section' ? 'the section ' : ''}"${text}"`}`;
}

/** The first wording. A word of its task that the others lack becomes a gap: "Name the tests for …". */
function withoutTask([first, ...others]: Pattern, taskOf: (run: string) => string): string {
  const [task, elsewhere] = [
    new Set(contentOf(taskOf(first.reaction.run))),
    others.map(({ text }) => new Set(contentOf(text))),
  ];
  const isGap = (term: string) => task.has(term) && !elsewhere.every((terms) => terms.has(term));
  return first.text
    .replace(/[a-z][\w-]*/gi, (word) => (contentOf(word).some(isGap) ? '…' : word))
    .replace(/…(?:\s+…)+/g, '…');
}

import type { Outcome } from '../outcomes/outcome';
import { readOverview } from '../overview/overview';
import { MisslogError } from '../project/errors';
import { counted, oneLine } from '../project/wording';
import { describeEvidence } from '../proposals/evidence';
import { dismissChurn } from '../review/churn';
import { figuresOf, measuresSeen, modelNote } from '../review/outcome-words';
import { noteReview } from '../review/reminder';
import { reviewHarness } from '../review/review-harness';
import { asEvidence } from '../review/still-missing';
import { toDecide, type Verdict, wordsFor } from '../review/verdict';
import { openIndex } from '../sessions/read-sessions';
import { quoteForShell } from '../shell/quote';
import { command } from './command';
import { columns, type Line, paragraphs, toned } from './lines';

export const reviewCommand = command({
  usage: 'review [item]',
  summary: 'give each item a verdict, a reason and one action, or show all the evidence about one item',
  options: { '--dismiss': 'hide "fixed again and again" for this item or file, until its next fix' },
  example: 'misslog review AGENTS.md',
  async run({ project, terminal, signal, args: [id], options }) {
    if (options.dismiss && id === undefined)
      throw new MisslogError('--dismiss takes an item: misslog review ITEM --dismiss');
    const overview = await readOverview(project, undefined, undefined, openIndex(project, { signal }));
    const review = await terminal.withProgress('Replaying past sessions', (onProgress) =>
      reviewHarness(overview, { signal, onProgress }),
    );
    if (id === undefined) noteReview(project);
    const isWanted = ({ item }: { item: string }) => (id ?? item) === item;
    const [verdicts, outcomes] = [review.verdicts.filter(isWanted), review.outcomes.filter(isWanted)];
    if (id !== undefined && verdicts.length === 0)
      throw new MisslogError(`There is no item "${id}". "misslog list" shows them.`);
    if (options.dismiss) {
      dismissChurn(project, verdicts);
      return { json: { dismissed: id }, lines: ['Dismissed. It comes back with the next fix.'] };
    }
    const logPath = id === undefined ? undefined : overview.log.path;
    const blocks = [
      ...(id === undefined ? summary(verdicts) : verdicts.map((each) => verdictLines(each, true))),
      ...outcomes.map((outcome) => outcomeLines(outcome, logPath)),
    ];
    return { json: { verdicts, outcomes }, lines: paragraphs(blocks) };
  },
});

function summary(verdicts: readonly Verdict[]): Line[][] {
  if (verdicts.length === 0) return [['There is no harness here to review. "misslog init" starts one.']];
  const { listed, folded } = toDecide(verdicts);
  const rows = verdicts
    .filter(({ needsAttention }) => !needsAttention)
    .map(({ item, verdict, reason }) => [`  ${oneLine(item)}`, wordsFor(verdict), oneLine(reason)]);
  const files = verdicts.filter(({ kind }) => kind === 'file').length;
  const reviewed = counted(verdicts.length - files, 'item') + (files > 0 ? ` and ${counted(files, 'file')}` : '');
  return [
    [`${reviewed}, ${listed.length + folded.length} to decide on. "misslog review ITEM" shows the evidence.`],
    ...listed.map((each) => verdictLines(each, false)),
    ...(folded.length > 0 ? [foldedLines(folded)] : []),
    ...(rows.length > 0 ? [[toned('bold', 'Nothing to decide'), ...columns(rows)]] : []),
  ];
}

function foldedLines(verdicts: readonly Verdict[]): Line[] {
  return [
    toned('yellow', `${verdicts.length} items: never fired`),
    '  A planted bug shows whether they would. A guard can be quiet and still do its job.',
    `  → Plant a bug: misslog plant ${verdicts.map(({ item }) => quoteForShell(item)).join(' ')}`,
  ];
}

function verdictLines(verdict: Verdict, isFull: boolean): Line[] {
  const { item, reason, evidence, also, action } = verdict;
  const command =
    action.kind === 'proposal'
      ? `propose ${action.proposal}`
      : action.kind === 'plant'
        ? `plant ${quoteForShell(item)}`
        : action.kind === 'history' && !isFull && `review ${quoteForShell(item)}`;
  return [
    toned(verdict.needsAttention ? 'yellow' : 'bold', `${oneLine(item)}: ${wordsFor(verdict.verdict)}`),
    `  ${oneLine(reason)}`,
    ...(isFull ? evidence : []).map((each) => toned('dim', `    ${describeEvidence(each)}`)),
    `  → ${action.title}${command ? `: misslog ${command}` : ''}`,
    ...(isFull && action.kind === 'history'
      ? [`  → Or dismiss it: misslog review ${quoteForShell(item)} --dismiss`]
      : []),
    ...also.map((each) => toned('dim', `  Also ${wordsFor(each.verdict)}: ${oneLine(each.reason)}`)),
  ];
}

/** With the log's path, each number is followed by its exchanges. */
function outcomeLines(outcome: Outcome, logPath: string | undefined): Line[] {
  const { item, miss, date, verdict, reason } = outcome;
  const note = modelNote(outcome);
  return [
    toned('bold', `Before and after ${item} (${date}, for #${miss}): ${wordsFor(verdict)}`),
    `  ${reason}`,
    ...(note ? [`  ${note}`] : []),
    ...measuresSeen(outcome).flatMap((measure) => [
      `  ${measure.label}`,
      ...figuresOf(measure).flatMap(({ side, text, period }) => [
        `    ${side.padEnd(9)}  ${text}`,
        ...period.exchanges.flatMap((exchange) =>
          logPath ? [toned('dim', `      ${describeEvidence(asEvidence(logPath, exchange))}`)] : [],
        ),
      ]),
    ]),
  ];
}

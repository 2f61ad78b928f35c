import path from 'node:path';
import { type Block, resultBlocks } from '../evals/results/blocks';
import { resultMarkdown } from '../evals/results/markdown';
import {
  answerQuestion,
  agreementIn,
  describeAgreement,
  materialFor,
  NO_CHANGE,
  queueOf,
} from '../evals/results/queue';
import { summarise } from '../evals/results/summary';
import { recordSchema, type Run } from '../evals/runs/run';
import { outcomeOfTrial } from '../evals/runs/slots';
import { listRuns, readRun, runFolder, trialFiles } from '../evals/runs/store';
import { MisslogError } from '../project/errors';
import { isFolder } from '../project/file-kind';
import { displayPath } from '../project/paths';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { counted, oneLine } from '../project/wording';
import { command } from './command';
import { columns, diffLines, type Line, toned } from './lines';

/** A run's result, as every command prints it. */
export function resultOutcome(project: Project, run: Run) {
  const summary = summarise(run, listRuns(project));
  const shown = (file: string) => displayPath(project.root, file);
  const trials = run.trials.map((trial) => {
    const { transcript, diff } = trialFiles(project, run.id, trial);
    return { ...trial, outcome: outcomeOfTrial(trial), transcript: shown(transcript), diff: shown(diff) };
  });
  const blocks = resultBlocks(summary, { kind: 'text', text: shown(path.join(runFolder(project, run.id), 'trials')) });
  // With its record, what a shard prints can be merged in another clone.
  const record = run.shard && recordSchema.parse(run);
  return { json: { ...summary, trials, record }, lines: blocks.flatMap(linesOf) };
}

export const evalReportCommand = command({
  usage: 'report [run]',
  summary: "show a run's result, by default the latest",
  options: { '--markdown': 'print it as Markdown', '--out <file>': 'write it to this file, as Markdown' },
  example: 'misslog eval report --out result.md',

  async run({ project, args, options: { markdown: wanted, out } }) {
    const run = readRun(project, args[0]);
    const { json, lines } = resultOutcome(project, run);
    if (out === undefined && !wanted) return { json, lines };
    const file = out === undefined ? undefined : path.resolve(project.root, out);
    if (file && isFolder(file)) throw new MisslogError(`--out takes a file, and ${file} is a folder.`);
    const markdown = resultMarkdown(project, run, json, file ? path.dirname(file) : project.root);
    if (!file) return { json: { ...json, markdown }, lines: [markdown.trimEnd()] };
    await replaceFile(file, markdown);
    return { json: { ...json, file }, lines: [`The result is in ${file}`] };
  },
});

export const evalRunsCommand = command({
  usage: 'runs',
  summary: "list this clone's runs, the latest first",
  example: 'misslog eval runs',

  run({ project }) {
    const all = listRuns(project);
    const runs = all.map((run) => {
      const { id, state, startedAt, agent, headline, detail, isEvidence, progress } = summarise(run, all);
      return { id, state, startedAt, agent, headline, detail, isEvidence, progress };
    });
    const rows = runs.map(({ id, agent, headline, detail }) => [id, agent, `${headline}. ${detail}`]);
    return { json: { runs }, lines: runs.length > 0 ? columns(rows) : ['This clone has no run yet.'] };
  },
});

export const evalQueueCommand = command({
  usage: 'queue [question]',
  summary: 'list the questions that a person can answer about trials, or show one with its diff',
  example: 'misslog eval queue 3fa91c02be',

  run({ project, args: [id] }) {
    if (id !== undefined) {
      const material = materialFor(project, id);
      const { task, request, diff, question } = material;
      const lines = [
        ...[toned('bold', oneLine(task)), request, ''],
        ...(diff ? diffLines(diff) : [NO_CHANGE]),
        ...['', toned('bold', question), `Answer with "misslog eval grade ${id} yes", or "no".`],
      ];
      return { json: { id, ...material }, lines };
    }
    const runs = listRuns(project);
    const [questions, agreement] = [queueOf(runs), agreementIn(runs)];
    const rows = questions.map(({ id, isNeeded, task, question }) => [
      id,
      isNeeded ? 'needed' : 'optional',
      task,
      question,
    ]);
    const lines = [
      ...(rows.length > 0 ? [...columns(rows), 'Read one with "misslog eval queue ID".'] : ['No question waits.']),
      ...(agreement.compared > 0 ? [describeAgreement(agreement)] : []),
    ];
    return { json: { questions, agreement }, lines };
  },
});

export const evalGradeCommand = command({
  usage: 'grade <question> <answer>',
  summary: 'answer a question of the queue with yes, which passes, or no',
  example: 'misslog eval grade 3fa91c02be yes',

  async run({ project, args: [id = '', answer = ''] }) {
    if (!/^(?:yes|no)$/i.test(answer)) throw new MisslogError(`The answer is yes or no, not "${answer}".`);
    await answerQuestion(project, id, answer.toLowerCase() === 'yes');
    const left = queueOf(listRuns(project)).filter(({ isNeeded }) => isNeeded).length;
    return { json: { id, left }, lines: [`Recorded. ${counted(left, 'answer is', 'answers are')} still needed.`] };
  },
});

function linesOf(block: Block): Line[] {
  if (block.kind === 'list') return block.items.map((item) => `  - ${oneLine(item)}`);
  if (block.kind === 'table')
    return columns(block.rows.map((row) => row.map((cell) => oneLine(typeof cell === 'string' ? cell : cell.text))));
  if (block.kind === 'text') return [oneLine(block.text)];
  return [...(block.kind === 'heading' ? [''] : []), toned('bold', oneLine(block.text))];
}

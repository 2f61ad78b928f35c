import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Project } from '../../project/project';
import { oneLine } from '../../project/wording';
import type { Run } from '../runs/run';
import { trialFiles } from '../runs/store';
import { type Block, type Cell, describeTrial, resultBlocks } from './blocks';
import type { Summary } from './summary';

/** Its links lead from `folder` to the run's files, and without one it lists no trial. It holds no text of a transcript. */
export function resultMarkdown(project: Project, run: Run, summary: Summary, folder?: string): string {
  const documentOf = (trials: Block) => `${resultBlocks(summary, trials).map(markdownOf).join('\n\n')}\n`;
  if (folder === undefined)
    return documentOf({
      kind: 'text',
      text: 'They are in the files of the shards. Merge those in a clone to read them.',
    });
  const link = (text: string, file: string): Cell =>
    existsSync(file)
      ? { text, href: path.relative(folder, file).split(path.sep).map(encodeURIComponent).join('/') }
      : '';
  const rows = run.trials.map((trial) => {
    const { transcript, diff } = trialFiles(project, run.id, trial);
    return [
      trial.task,
      trial.arm,
      String(trial.number),
      describeTrial(trial),
      link('transcript', transcript),
      link('diff', diff),
    ];
  });
  return documentOf({ kind: 'table', rows: [['Task', 'Arm', 'Trial', 'Outcome', 'Transcript', 'Diff'], ...rows] });
}

function markdownOf(block: Block): string {
  if (block.kind === 'list') return block.items.map((item) => `- ${escaped(item)}`).join('\n');
  if (block.kind !== 'table') return { title: '# ', heading: '## ', text: '' }[block.kind] + escaped(block.text);
  const cellOf = (cell: Cell) => (typeof cell === 'string' ? escaped(cell) : `[${cell.text}](<${cell.href}>)`);
  const [head = [], ...body] = block.rows.map((row) => row.map(cellOf));
  return [head, head.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** Names and commands stay text: no markup, no link, no image, and no list of their own at a line's start. */
function escaped(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~&$#]|^[-+]|(?<=^\d+)[.)](?= )|:(?=\/\/)|(?<=www)\./g, '\\$&')
    .replace(/\p{Cc}/gu, '\uFFFD');
}

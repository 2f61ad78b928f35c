import { logToWrite, readConfig } from '../config/read-config';
import { HistoryReader } from '../history/history-reader';
import type { Miss } from '../misses/entries';
import { logMiss } from '../misses/log-miss';
import { readMissLog } from '../misses/read-log';
import { similarityTo } from '../misses/similar';
import { MisslogError } from '../project/errors';
import { counted, oneLine } from '../project/wording';
import { ripeMisses } from '../proposals/standing';
import { missNumber } from './arguments';
import { command } from './command';
import { problemJson } from './json';
import { columns, problemLine } from './lines';

export const logCommand = command({
  usage: 'log [what...]',
  summary: 'log a miss; the same words again count as a repeat',
  options: {
    '--again <number>': 'count a repeat of this row',
    '--request <text>': 'what the agent was asked',
    '--fix <text>': 'the direction that a fix should take',
    '--costly': 'propose a mechanism without waiting for a repeat',
    '--date <day>': 'when it happened, as YYYY-MM-DD (default: today)',
  },
  example: 'misslog log "The agent deleted db/seed/rooms.sql" --request "Tidy up db/"',
  async run({ project, args, options }) {
    const { again, ...details } = options;
    if (again !== undefined && args.length > 0)
      throw new MisslogError('Give either what happened or --again, not both.');
    const config = readConfig(project);
    const logPath = logToWrite(config);
    const what = args.join(' ');
    const id = await logMiss(project, logPath, {
      ...details,
      what,
      again: again === undefined ? undefined : missNumber(again),
    });

    const { misses } = readMissLog(project, logPath);
    const times = misses.find((miss) => miss.id === id)?.times ?? 1;
    const events = await new HistoryReader(project).read();
    const isRipe = ripeMisses({ config, events }, misses).some((miss) => miss.id === id);
    const lookalike =
      times === 1 && similarityTo(misses.filter((miss) => miss.id !== id))(what).find((each) => each.likelySame);
    return {
      json: { id, times },
      lines: [
        times === 1 ? `Logged #${id} in ${logPath}.` : `#${id} has now happened ${times} times.`,
        ...(lookalike
          ? [`It looks like #${lookalike.miss.id}. To count a repeat, use "misslog log --again ${lookalike.miss.id}".`]
          : []),
        ...(isRipe ? [`There is a proposal for it: misslog propose ${id}`] : []),
      ],
    };
  },
});

export const missesCommand = command({
  usage: 'misses',
  summary: 'show the miss log',
  example: 'misslog misses',
  run({ project }) {
    const { misses, problems, path } = readMissLog(project, readConfig(project).log);
    const rows = misses.map((miss) => [
      `#${miss.id}`,
      counted(miss.times, 'time'),
      oneLine(miss.what) +
        (miss.mechanisms.length > 0 ? ` → ${miss.mechanisms.map(({ item }) => item).join(', ')}` : ''),
    ]);
    return {
      json: { path, misses: misses.map(missJson), problems: problems.map(problemJson) },
      lines: [...(rows.length > 0 ? columns(rows) : [`No misses in ${path}.`]), ...problems.map(problemLine)],
    };
  },
});

function missJson({ mechanisms, ...miss }: Miss): object {
  const added = Object.fromEntries(mechanisms.map(({ item, date }) => [item, date ?? null]));
  return { ...miss, mechanisms: mechanisms.map(({ item }) => item), added };
}

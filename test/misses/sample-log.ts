import { entriesOf, type Miss } from '../../src/misses/entries';
import { LogDocument } from '../../src/misses/log-document';

export const LOG = 'docs/failure-log.md';

export const lines = (...each: string[]) => each.map((line) => `${line}\n`).join('');

/** A log in the five columns that people keep by hand. */
export const shortLog = (...rows: string[]) =>
  lines('| # | Request | What happened | Times | Fix direction |', '|---|---|---|---|---|', ...rows);

export const fullLog = (...rows: string[]) =>
  lines(
    '| # | Request | What happened | Times | Fix direction | Seen | Mechanism |',
    '|---|---|---|---|---|---|---|',
    ...rows,
  );

export const missesIn = (text: string): Miss[] => entriesOf(new LogDocument(text)).map(({ miss }) => miss);

/** Each miss as "number, what happened, times". */
export const outline = (text: string) => missesIn(text).map(({ id, what, times }) => `${id} ${what} x${times}`);

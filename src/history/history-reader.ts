import { createReadStream, statSync } from 'node:fs';
import * as z from 'zod/mini';
import { parseJson } from '../project/json';
import type { Project } from '../project/project';
import { eventSchema } from './event-schema';
import { HISTORY_VERSION, type HistoryEvent, historyFile } from './history';

const envelope = z.object({ version: z.literal(HISTORY_VERSION), at: z.iso.datetime() });
/** Compiling a schema takes as long as checking this many bytes without, and makes the rest seven times as quick. */
const WORTH_COMPILING = 2 ** 19;
/** A longer line is damage, and is let go of in pieces. */
const MAX_LINE_BYTES = 2 ** 22;

/** Reads the history, and on later calls only what was appended. Torn and unknown lines are passed over. */
export class HistoryReader {
  private events: HistoryEvent[] = [];
  private offset = 0;
  private identity = '';
  private latest: Promise<unknown> = Promise.resolve();

  /** `start` is the byte from which to read. */
  constructor(
    private readonly project: Project,
    private readonly start = 0,
  ) {}

  /** Calls take turns, since two that started from one offset would each add the same events. */
  read(): Promise<readonly HistoryEvent[]> {
    const result = this.latest.then(() => this.catchUp()).then(() => [...this.events]);
    this.latest = result.catch(() => undefined);
    return result;
  }

  private async catchUp(): Promise<void> {
    const file = historyFile(this.project);
    const stats = statSync(file, { throwIfNoEntry: false });
    const { size = 0, ino, birthtimeMs } = (stats?.isFile() ? stats : undefined) ?? {};
    // A new file often gets the inode of the one just deleted.
    const identity = `${ino} ${birthtimeMs}`;
    if (size < this.offset || identity !== this.identity)
      [this.events, this.offset, this.identity] = [[], this.start <= size ? this.start : 0, identity];
    if (size === this.offset) return;

    const isLong = size - this.offset > WORTH_COMPILING;
    const [outer, inner] = isLong ? [z.compile(envelope), z.compile(eventSchema)] : [envelope, eventSchema];
    let open = Buffer.alloc(0);
    for await (const chunk of createReadStream(file, { start: this.offset, highWaterMark: 2 ** 20 })) {
      const bytes = Buffer.concat([open, chunk as Buffer]);
      const whole = bytes.lastIndexOf('\n') + 1 || (bytes.length > MAX_LINE_BYTES ? bytes.length : 0);
      for (const line of bytes.toString('utf8', 0, whole).split('\n')) {
        if (!line) continue;
        const json = parseJson(line);
        const at = outer.safeParse(json).data?.at;
        const event = at && inner.safeParse(json).data;
        if (event) this.events.push(Object.assign(event, { at }));
      }
      open = bytes.subarray(whole);
      this.offset += whole;
    }
  }
}

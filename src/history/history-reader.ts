import { createReadStream, statSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Project } from '../project/project';
import { parseJson } from '../project/stored';
import { eventSchema, HISTORY_VERSION, type HistoryEvent, historyFile } from './history';

const envelope = z.object({ version: z.literal(HISTORY_VERSION), at: z.iso.datetime() });
const event = eventSchema();

/** Reads the history, and on later calls only what was appended. Torn and unknown lines are passed over. */
export class HistoryReader {
  private events: HistoryEvent[] = [];
  private offset = 0;
  private inode = 0;

  constructor(private readonly project: Project) {}

  async read(): Promise<readonly HistoryEvent[]> {
    const file = historyFile(this.project);
    const { size = 0, ino = 0 } = statSync(file, { throwIfNoEntry: false }) ?? {};
    if (size < this.offset || ino !== this.inode) [this.events, this.offset, this.inode] = [[], 0, ino];
    if (size === this.offset) return this.events;

    let open = Buffer.alloc(0);
    for await (const chunk of createReadStream(file, { start: this.offset, highWaterMark: 2 ** 20 })) {
      const bytes = Buffer.concat([open, chunk as Buffer]);
      const whole = bytes.lastIndexOf('\n') + 1;
      for (const line of bytes.toString('utf8', 0, whole).split('\n')) if (line) this.add(parseJson(line));
      open = bytes.subarray(whole);
      this.offset += whole;
    }
    return this.events;
  }

  private add(json: unknown): void {
    const at = envelope.safeParse(json).data?.at;
    const parsed = event.safeParse(json).data;
    if (at && parsed) this.events.push(Object.assign(parsed, { at }));
  }
}

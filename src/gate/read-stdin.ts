// `process.stdin` would load Node's streams and sockets, which takes a seventh of a whole hook call.
import { read } from 'node:fs';
import { codeOf } from '../project/errors';
import { parseJson } from '../project/json';

const SILENCE_MS = 1000;
const MAX_BYTES = 64 * 2 ** 20;

export interface Input {
  readonly payload: unknown;
  /** A read is still waiting. It cannot be cancelled, and keeps the process from exiting by itself. */
  readonly isStuck: boolean;
}

/** Some agents never close stdin, so a whole value or a silence ends the wait. */
export function readPayloadFromStdin(): Promise<Input> {
  return new Promise((resolve) => {
    const [buffer, chunks] = [Buffer.allocUnsafe(2 ** 16), [] as Buffer[]];
    let size = 0;
    const parse = () => parseJson(Buffer.concat(chunks).toString().trim());
    const silence = setTimeout(() => resolve({ payload: parse(), isStuck: true }), SILENCE_MS);
    const readOn = () =>
      read(0, buffer, 0, buffer.length, null, (error, count) => {
        if (codeOf(error) === 'EAGAIN') return void setTimeout(readOn, 2);
        const chunk = Buffer.from(buffer.subarray(0, error ? 0 : count));
        chunks.push(chunk);
        size += chunk.length;
        const hasEnded = chunk.length === 0 || size > MAX_BYTES;
        const payload = hasEnded || chunk.subarray(-8).toString().trimEnd().endsWith('}') ? parse() : undefined;
        if (payload === undefined && !hasEnded) {
          silence.refresh();
          readOn();
          return;
        }
        clearTimeout(silence);
        resolve({ payload, isStuck: false });
      });
    readOn();
  });
}

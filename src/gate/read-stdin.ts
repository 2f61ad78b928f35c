import { parseJson } from '../project/stored';

const SILENCE_MS = 1000;
const MAX_BYTES = 64 * 2 ** 20;

/** The hook's payload, or undefined. Some agents never close stdin, so a whole value or a silence ends the wait. */
export function readPayloadFromStdin(): Promise<unknown> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const parse = () => parseJson(Buffer.concat(chunks).toString().trim());
    const finish = (payload = parse()) => {
      clearTimeout(silence);
      process.stdin.destroy();
      resolve(payload);
    };
    const silence = setTimeout(finish, SILENCE_MS);
    process.stdin
      .on('data', (chunk: Buffer) => {
        silence.refresh();
        chunks.push(chunk);
        size += chunk.length;
        const payload = chunk.subarray(-8).toString().trimEnd().endsWith('}') ? parse() : undefined;
        if (payload !== undefined || size > MAX_BYTES) finish(payload ?? null);
      })
      .on('end', finish)
      .on('error', () => finish());
  });
}

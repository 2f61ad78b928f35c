// The `*** Begin Patch` format in which GPT models edit files.
import path from 'node:path';
import type { Disk } from './disk';
import { once } from './effects';

export function applyPatch(patch: string, cwd: string, disk: Disk): void {
  for (const section of patch.replaceAll('\r\n', '\n').split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m)) {
    const [heading = '', ...lines] = section.replace(/\n+$/, '').split('\n');
    const [, verb, name = ''] = /^\*\*\* (Add|Update|Delete) File: (.*)/.exec(heading) ?? [];
    const file = path.resolve(cwd, name.trim());
    const body = lines.filter((line) => !line.startsWith('*** '));
    if (verb === 'Add') disk.write(file, () => body.map((line) => `${line.slice(1)}\n`).join(''));
    if (verb === 'Delete') disk.delete(file);
    if (verb !== 'Update') continue;
    disk.expect(file);
    const [before, movedTo] = [disk.read(file), /^\*\*\* Move to: (.*)/.exec(lines[0] ?? '')?.[1]];
    if (movedTo) disk.delete(file);
    const after = () => withHunks(before(), body);
    const side = (other: string) => once(() => `\n${linesWithout(other, body).join('\n')}\n`);
    if (movedTo) disk.write(path.resolve(cwd, movedTo.trim()), after);
    else disk.edit(file, after, [{ before: side('+'), after: side('-') }]);
  }
}

function linesWithout(sign: string, lines: readonly string[]): string[] {
  return lines.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1));
}

/** Hunks have no line numbers. Each is found by its lines, after the one before, whatever their indentation. */
function withHunks(text: string | undefined, body: readonly string[]): string | undefined {
  if (text === undefined) return undefined;
  let [lines, position] = [text.split('\n'), 0];
  for (const hunk of body.join('\n').split(/^(?=@@)/m)) {
    const [, anchor = '', rest = ''] = /^(?:@@(.*)\n?)?([^]*?)\n?$/.exec(hunk) ?? [];
    const side = (other: string) => linesWithout(other, rest ? rest.split('\n') : []);
    const [from, to] = [side('+'), side('-')];
    if (anchor.trim()) position = Math.max(position, indexOfLines(lines, [anchor], position) + 1);
    const start = from.length > 0 ? indexOfLines(lines, from, Math.max(position - 1, 0)) : lines.length - 1;
    if (start < 0) return undefined;
    lines = [...lines.slice(0, start), ...to, ...lines.slice(start + from.length)];
    if (rest) position = start + to.length + 1;
  }
  return lines.join('\n');
}

function indexOfLines(lines: readonly string[], wanted: readonly string[], from: number): number {
  return lines.findIndex(
    (_line, start) => start >= from && wanted.every((line, index) => lines[start + index]?.trim() === line.trim()),
  );
}

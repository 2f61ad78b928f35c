import type { FileChange } from '../effects/effects';

/** Something that a guard objects to, on a line of a file. */
export interface Sighting {
  readonly line: number;
  /** What it is known by when it moves, such as its line's text. */
  readonly key: string;
}

/**
 * The sightings that the changes bring in. One that was there before does not count, even where its line was moved to
 * another file or rewritten in place.
 */
export async function introduced<Found extends Sighting>(
  changes: readonly FileChange[],
  find: (text: string, path: string) => readonly Found[] | Promise<readonly Found[]>,
): Promise<(Found & { path: string })[]> {
  const files = [];
  for (const { path, before, after } of changes) {
    const [from, to] = [before(), after()];
    if (from !== undefined && to !== undefined)
      files.push({ path, from, to, added: [...(await find(to, path))], gone: [] as Found[] });
  }
  if (files.every(({ added }) => added.length === 0)) return [];

  for (const file of files) file.gone = [...(await find(file.from, file.path))];
  for (const file of files) cancelEqual([file]);
  cancelEqual(files);

  const found = [];
  for (const { path, from, to, added, gone } of files) {
    const fresh = added.length > 0 && gone.length > 0 ? await notRewritten(from, to, gone, added) : added;
    found.push(fresh.map((sighting) => ({ ...sighting, path })));
  }
  return found.flat();
}

function cancelEqual<Found extends Sighting>(files: readonly { added: Found[]; gone: Found[] }[]): void {
  const spare = new Map<string, Found[]>();
  for (const sighting of files.flatMap(({ gone }) => gone).reverse()) {
    const same = spare.get(sighting.key);
    if (same) same.push(sighting);
    else spare.set(sighting.key, [sighting]);
  }
  for (const file of files) file.added = file.added.filter(({ key }) => !spare.get(key)?.pop());
  const left = new Set([...spare.values()].flat());
  for (const file of files) file.gone = file.gone.filter((sighting) => left.has(sighting));
}

/** Within one run of changed lines, each sighting that went pays for one that came. */
async function notRewritten<Found extends Sighting>(
  from: string,
  to: string,
  gone: Found[],
  added: Found[],
): Promise<Found[]> {
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', from, to, '', '', { context: 0, ignoreWhitespace: true, maxEditLength: 2000 });
  if (!patch) return added.slice(gone.length);
  const within = (sightings: Found[], start: number, length: number) =>
    sightings.filter(({ line }) => line >= start && line < start + length);
  const paid = new Set(
    patch.hunks.flatMap((hunk) =>
      within(added, hunk.newStart, hunk.newLines).slice(0, within(gone, hunk.oldStart, hunk.oldLines).length),
    ),
  );
  return added.filter((sighting) => !paid.has(sighting));
}

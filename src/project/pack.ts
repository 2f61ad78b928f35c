// Runs the extension or the MCP server from one file of chunks, of which V8 sees only those that are asked for.
// Its first line lists each chunk's name and length. The chunks follow in plain ASCII, each after a line break.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { runInThisContext } from 'node:vm';

/** Other extensions share the editor's thread, and get it back this often while chunks load. */
const SLICE_MS = 5;

type Chunk = (module: { exports: object }, load: (name: string) => unknown, folder: string) => void;

/** Gives the entry's exports. The file is read at once, so an update cannot replace it under a running process. */
export function runPacked(file: string, entry: string, loadBuiltIn: (name: string) => unknown): unknown {
  const sources = unpack(readFileSync(file));
  const modules = new Map<string, { exports: object }>();
  const sourceOf = (name: string) => sources.get(name)?.toString('latin1') ?? '';
  let turns: Promise<unknown> = Promise.resolve();

  function load(name: string): unknown {
    if (!sources.has(name)) return loadBuiltIn(name);
    const known = modules.get(name);
    if (known) return known.exports;
    const module = { exports: {} };
    const chunk = runInThisContext(sourceOf(name), { filename: path.join(file, name) }) as Chunk;
    chunk(module, load, path.dirname(file));
    modules.set(name, module);
    return module.exports;
  }

  /** What a chunk needs that is not loaded yet, and then the chunk itself. */
  function* missingFor(name: string): Generator<string> {
    if (!sources.has(name) || modules.has(name)) return;
    for (const [, needed = ''] of sourceOf(name).matchAll(/\brequire\("(\.\/[^"]+)"\)/g)) yield* missingFor(needed);
    yield name;
  }

  async function loadInSlices(name: string): Promise<unknown> {
    let sliceEnd = 0;
    for (const missing of missingFor(name)) {
      if (performance.now() > sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      load(missing);
    }
    return load(name);
  }

  // The build puts this in the place of `import()`. One load runs at a time, or their slices would add up.
  load.later = (name: string): Promise<unknown> => {
    if (modules.has(name)) return Promise.resolve(load(name));
    const loaded = turns.then(() => loadInSlices(name));
    turns = Promise.allSettled([loaded]);
    return loaded;
  };
  return load(entry);
}

function unpack(pack: Buffer): Map<string, Buffer> {
  let end = pack.indexOf('\n');
  const lengths = JSON.parse(pack.toString('latin1', 0, end)) as [name: string, length: number][];
  return new Map(lengths.map(([name, length]) => [name, pack.subarray(end + 1, (end += 1 + length))]));
}

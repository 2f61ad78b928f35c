// Runs the built chunks from V8's code cache, which spares each start the time to compile them. Node 20 has no switch for it.
import { readFileSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { orNothing } from './or-nothing';

/** A cache holds only the functions that have run. Writing it again now and then lets it learn the others. */
const isRefreshing = Math.random() < 0.03;
/** A smaller chunk is compiled sooner than its cache is read. The entry is one. */
const MIN_CACHED_BYTES = 4000;

type Chunk = (module: { exports: object }, load: (name: string) => unknown, folder: string) => void;

export function runCached(entry: string, loadBuiltIn: NodeJS.Require): void {
  const modules = new Map<string, { exports: object }>();
  const load = (name: string): unknown => {
    if (!name.startsWith('./')) return loadBuiltIn(name);
    const known = modules.get(name);
    if (known) return known.exports;
    const module = { exports: {} };
    modules.set(name, module);
    compile(`${__dirname}/${name.slice(2)}`)(module, load, __dirname);
    return module.exports;
  };
  load(entry);
}

/** V8 checks only that a cache's source had the same length. A chunk's name holds its hash, which does the rest. */
function compile(filename: string): Chunk {
  const source = readFileSync(filename);
  const isCacheable = source.length >= MIN_CACHED_BYTES;
  const cacheFile = `${filename}.${process.versions.v8}.cache`;
  const cachedData = isCacheable ? orNothing(() => readFileSync(cacheFile)) : undefined;
  // The chunks are plain ASCII, and each is one function expression.
  const script = new Script(source.toString('latin1'), { filename, cachedData });
  if (isCacheable && (!cachedData || script.cachedDataRejected === true || isRefreshing)) {
    process.setMaxListeners(0).once('exit', () => {
      try {
        writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
        renameSync(`${cacheFile}.${process.pid}`, cacheFile);
      } catch {
        // A read-only folder or a full disk only costs time.
        orNothing(() => unlinkSync(`${cacheFile}.${process.pid}`));
      }
    });
  }
  return script.runInThisContext() as Chunk;
}

// Runs hook.cjs from V8's code cache, which spares each tool call the time to compile it. Node 20 has no such switch.
import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

const bundle = path.join(__dirname, 'hook.cjs');
// V8 checks only that a cache's source had the same length, so the name has to tell versions apart.
const key = [statSync(bundle).mtimeMs, process.versions.v8, process.argv[3]].join('-').replace(/[^\w-]/g, '_');
const cacheFile = path.join(__dirname, `hook-${key}.cache`);
const cachedData = statSync(cacheFile, { throwIfNoEntry: false }) && readFileSync(cacheFile);
const script = new Script(`(function(require){${readFileSync(bundle, 'utf8')}\n})`, { filename: bundle, cachedData });

if (!cachedData || script.cachedDataRejected) {
  // At exit the cache also holds the functions that this run compiled.
  process.once('exit', () => {
    try {
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    } catch {
      // A read-only home only costs time.
    }
  });
}

(script.runInThisContext() as (load: NodeJS.Require) => void)(require);

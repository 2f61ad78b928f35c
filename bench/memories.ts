import fs, { rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MemoryReader } from '../src/memories/memory-reader';
import { trackMemories } from '../src/memories/versions';
import { claudeFile, KIRO_DATABASE, kiroDatabase } from '../test/memories/stores';
import { Scratch } from '../test/support/scratch';

/** The first round only warms the compiler up. */
const COUNTS = [500, 500, 5000];
const factOf = (index: number) => `Part ${index} keeps its totals in cents, and rounds them last. `.repeat(8);

/** Each makes a store, and gives a way to change one memory in it. */
const STORES: Record<string, (scratch: Scratch, count: number) => Promise<() => unknown>> = {
  'files of Claude Code'(scratch, count) {
    const save = (index: number, text: string) =>
      scratch.write({ [claudeFile(scratch, `${index}.md`)]: `---\nname: part-${index}\ntype: project\n---\n${text}` });
    for (let index = 0; index < count; index++) save(index, factOf(index));
    return Promise.resolve(() => save(7, `Changed at ${performance.now()}`));
  },
  async 'rows of Kiro'(scratch, count) {
    const rows = Array.from({ length: count }, (_, id) => ({ id, title: `Part ${id}`, content: factOf(id) }));
    const save = async () => scratch.write({ [KIRO_DATABASE]: await kiroDatabase(rows) });
    await save();
    return () => {
      rows[7] = { id: 7, title: 'Part 7', content: `Changed at ${performance.now()}` };
      return save();
    };
  },
};

export async function memories(): Promise<void> {
  for (const [name, make] of Object.entries(STORES)) {
    for (const [round, count] of COUNTS.entries()) {
      const scratch = Scratch.repository();
      const change = await make(scratch, count);
      const [{ project }, heapBefore] = [scratch, heapInUse()];
      const reader = new MemoryReader(project);
      const list = (own = reader) => measure(count, async () => trackMemories(project, await own.read()));
      const lines = [`  first listing           ${await list()}`];
      const megabytes = ((heapInUse() - heapBefore) / 2 ** 20).toFixed(1);
      lines.push(`  nothing changed         ${await list()}`);
      await change();
      lines.push(`  one changed             ${await list()}`);
      await change();
      lines.push(`  one changed, new reader ${await list(new MemoryReader(project))}`);
      rmSync(scratch.path('~/.kiro'), { recursive: true, force: true });
      if (round > 0) console.log([`\n${count} ${name}, kept in ${megabytes} MB`, ...lines].join('\n'));
    }
  }
}

async function measure(count: number, list: () => Promise<unknown[]>): Promise<string> {
  // A file that was written this instant is read twice.
  await sleep(50);
  const { readFileSync } = fs;
  let files = 0;
  fs.readFileSync = new Proxy(readFileSync, {
    apply(read, _, args: unknown[]) {
      if (String(args[0]).endsWith('.md')) files++;
      return Reflect.apply(read, fs, args) as unknown;
    },
  });
  syncBuiltinESMExports();
  const started = process.cpuUsage();
  const { length } = await list();
  const { user, system } = process.cpuUsage(started);
  fs.readFileSync = readFileSync;
  syncBuiltinESMExports();
  if (length !== count) throw new Error(`${length} of ${count} memories were listed.`);
  return `${((user + system) / 1000).toFixed(0).padStart(6)} ms of CPU${String(files).padStart(6)} Markdown files read`;
}

function heapInUse(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return process.memoryUsage().heapUsed;
}

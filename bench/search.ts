import type { Entry } from '../src/search/entry';
import { Search } from '../src/search/search';
import { serveEmbeddings } from '../test/support/embedding-server';
import { CLI, Scratch } from '../test/support/scratch';
import { BARE_NODE, compare } from './measure';

const VECTOR_SIZE = 768;
const QUERY = 'deploy invoices';

/** Eighty words, of which a few are common and most are rare, as in prose. */
function lesson(number: number): [string, string] {
  const words = Array.from({ length: 80 }, (_, index) => {
    const spread = Math.abs(Math.sin(number * 80 + index) * 1e4) % 1;
    return `w${Math.floor(30_000 ** spread).toString(36)}`;
  });
  const topic = number % 50 === 0 ? 'Deploy the invoice service' : `Part ${number}`;
  return [`.misslog/memory/lessons/${number}.md`, `---\nsummary: ${topic}\ntype: lesson\n---\n${words.join(' ')}\n`];
}

export async function searching(): Promise<void> {
  const server = await serveEmbeddings(VECTOR_SIZE);
  process.env.OLLAMA_HOST = server.url;
  for (const count of [500, 5000]) {
    const scratch = Scratch.repository(
      Object.fromEntries(Array.from({ length: count }, (_, number) => lesson(number))),
    );
    const command = [process.execPath, CLI, 'memory', 'search', QUERY] as const;
    compare(
      `Search ${count} memories`,
      scratch,
      [BARE_NODE, { name: 'Misslog, one call', command, expect: /invoice service/ }],
      5,
    );

    const search = new Search(scratch.project, 'ollama:topics');
    let entries: Entry[] = [];
    await timed('reading', async () => (entries = await search.entries()));
    await timed('by text, first', () => search.find(QUERY, { by: 'text' }, entries));
    await timed('by text, each key', () => search.find(QUERY, { by: 'text' }, entries));
    await timed('by meaning, first', () => search.find(QUERY));
    const sent = server.texts.length;
    scratch.edit(lesson(1)[0], (text) => `${text}Changed.\n`);
    await timed('by text, after one change', () => search.find(QUERY, { by: 'text' }));
    await timed('by meaning, after one change', () => search.find(QUERY));
    console.log(`  ${server.texts.length - sent} texts were sent for that, with the query`);
  }
  server.close();
}

/** Also prints the longest stretch of CPU time for which an editor would have had to wait. */
async function timed(name: string, work: () => Promise<unknown>): Promise<void> {
  let [longest, since] = [0, process.cpuUsage()];
  const turn = () => {
    const { user, system } = process.cpuUsage(since);
    [longest, since] = [Math.max(longest, (user + system) / 1000), process.cpuUsage()];
  };
  const [started, timer] = [performance.now(), setInterval(turn, 1)];
  await work();
  clearInterval(timer);
  turn();
  const ms = (performance.now() - started).toFixed(1);
  console.log(`  ${name.padEnd(34)}${ms.padStart(9)} ms, at most ${longest.toFixed(0)} ms at a stretch`);
}

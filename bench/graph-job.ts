// One update of the knowledge graph and a question, in a process of its own. The graph benchmark bundles this file.
import { appendFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { impactOf } from '../src/impact/impact-of';
import { KnowledgeGraph } from '../src/impact/knowledge-graph';
import { findProject } from '../src/project/project';

async function measure(file: string): Promise<void> {
  const project = findProject('.');
  const graph = new KnowledgeGraph(project);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const ask = async () => {
    const started = process.cpuUsage();
    let read = 0;
    await graph.update({ onProgress: () => read++ });
    const { direct, further } = await impactOf(project, graph, file);
    const { user, system } = process.cpuUsage(started);
    return { read, dependents: (direct?.length ?? 0) + (further?.length ?? 0), cpuMs: (user + system) / 1000 };
  };
  const first = await ask();
  const megabytes = process.resourceUsage().maxRSS / 1024;
  appendFileSync(file, '\n');
  const warm = await ask();
  await setTimeout(5);
  console.log(JSON.stringify({ first, warm, megabytes, longestBlockMs: delay.max / 1e6 }));
}

void measure(process.argv[2] ?? '');

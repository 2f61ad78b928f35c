import * as z from 'zod';
import { MisslogError } from '../project/errors';
import type { Knowledge } from './knowledge';
import { count, NO_INPUT, pathInProject, tool, words } from './tool';

const nodeId = words('A file from the root, such as src/app.ts. A "file:" before it is allowed.');

/** harness-kit's graph has symbols too. A question about those gets a refusal, since "none" would be untrue. */
const only = (known: string, what: string) =>
  z
    .string()
    .refine((given) => [known, ''].includes(given.toLowerCase()), `this graph has only the ${what} type "${known}"`)
    .optional()
    .describe(`The ${what} type. There is only "${known}".`);

function fileOf({ project }: Knowledge, id: string): string {
  if (/^(?:function|class|method|interface|type):/.test(id))
    throw new MisslogError('This graph holds files, and no symbols. Name the file, as in file:src/app.ts.');
  return pathInProject(project, id.replace(/^file:/, ''));
}

export const GRAPH_TOOLS = [
  tool({
    name: 'graph-status',
    description: 'Brings the import graph up to date, and gives its size and what could not be read.',
    input: NO_INPUT,
    answer: async (_input, knowledge, signal) => (await knowledge.graph(signal)).status(),
  }),
  tool({
    name: 'graph-neighbors',
    description: 'Lists the files that a file imports, and those that import it.',
    input: z.object({ nodeId, depth: count(1, 'How many imports to follow.'), type: only('imports', 'edge') }),
    async answer({ nodeId: id, depth }, knowledge, signal) {
      const file = fileOf(knowledge, id);
      return (await knowledge.graph(signal)).neighbours(file, depth);
    },
  }),
  tool({
    name: 'graph-dependents',
    description: 'Lists the files that import a file directly. To look further, use graph-neighbors with a depth.',
    input: z.object({ filePath: nodeId }),
    async answer({ filePath }, knowledge, signal) {
      const file = fileOf(knowledge, filePath);
      return (await knowledge.graph(signal)).dependents(file);
    },
  }),
  tool({
    name: 'graph-path',
    description: 'Finds a shortest chain of imports between two files. Steps are null where there is none.',
    input: z.object({ srcId: nodeId, dstId: nodeId }),
    async answer({ srcId, dstId }, knowledge, signal) {
      const [from, to] = [fileOf(knowledge, srcId), fileOf(knowledge, dstId)];
      return (await knowledge.graph(signal)).path(from, to);
    },
  }),
  tool({
    name: 'graph-layers',
    description: 'Lists the layers of the layers guard, or else the main folders, with the imports between them.',
    input: NO_INPUT,
    answer: async (_input, knowledge, signal) => (await knowledge.graph(signal)).layers(),
  }),
  tool({
    name: 'graph-layer',
    description: "Lists a layer's files, the layers that it imports, and those that import it.",
    input: z.object({ name: words('A name from graph-layers.') }),
    answer: async ({ name }, knowledge, signal) => (await knowledge.graph(signal)).layer(name),
  }),
  tool({
    name: 'graph-hubs',
    description: 'Lists the files that the most other files import.',
    input: z.object({ top: count(10, 'How many to list.'), type: only('file', 'node') }),
    answer: async ({ top }, knowledge, signal) => ({ hubs: await (await knowledge.graph(signal)).hubs(top) }),
  }),
];

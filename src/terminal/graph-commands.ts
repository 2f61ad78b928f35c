import { DIRECTIONS, type GraphStatus, type LayerList } from '../impact/answers';
import { impactOf } from '../impact/impact-of';
import { reasonOf, sectionsOf, summaryOf } from '../impact/impact-sections';
import { KnowledgeGraph } from '../impact/knowledge-graph';
import type { Reached } from '../impact/links';
import { describeNotRead } from '../impact/not-read';
import { MisslogError } from '../project/errors';
import { counted, listed } from '../project/wording';
import { wholeNumber } from './arguments';
import { command, type Invocation } from './command';
import { columns, toned } from './lines';

export const impactCommand = command({
  usage: 'impact <file>',
  summary: 'list what depends on a file, with the misses and lessons about those files',
  example: 'misslog impact src/cart.ts',

  async run(invocation) {
    const { project, args } = invocation;
    const impact = await impactOf(project, await freshGraph(invocation), args[0] ?? '');
    const sections = sectionsOf(impact).flatMap(({ title, entries }) => [
      '',
      toned('bold', title),
      ...indented(
        entries.map(({ label, path, line, reason }) =>
          label === path ? [`${path}:${line}`, reason] : [label, `${path}:${line}`, reason],
        ),
      ),
    ]);
    return { json: impact, lines: [summaryOf(impact), ...sections, ...noted(impact)] };
  },
});

export const statusCommand = command({
  usage: 'status',
  summary: 'say how large the graph is, and whether it is fresh',
  options: { '--update': 'bring it up to date first' },
  example: 'misslog graph status --update',

  async run(invocation) {
    const { update } = invocation.options;
    const status = await (update ? await freshGraph(invocation) : new KnowledgeGraph(invocation.project)).status();
    return { json: status, lines: statusLines(status) };
  },
});

export const neighboursCommand = command({
  usage: 'neighbours <file>',
  summary: 'list what a file imports, and what imports it',
  options: { '--depth <steps>': 'how far to go (default: 1)', '--direction <way>': listed(DIRECTIONS, 'or') },
  example: 'misslog graph neighbours src/cart.ts --depth 2',

  async run(invocation) {
    const { depth, direction: way = 'both' } = invocation.options;
    const direction = DIRECTIONS.find((each) => each === way);
    if (!direction) throw new MisslogError(`--direction takes ${listed(DIRECTIONS, 'or')}, and not "${way}".`);
    const steps = wholeNumber('--depth', depth) ?? 1;
    const found = await (await freshGraph(invocation)).neighbours(invocation.args[0] ?? '', steps, direction);
    const section = (title: string, files: readonly Reached[] | null | undefined, why: (each: Reached) => string) => {
      if (files === undefined) return [];
      if (!files?.length) return [`${title}: ${files ? 'none' : 'not known'}`];
      return [`${title}:`, ...indented(files.map((each) => [each.file, why(each)]))];
    };
    const lines = [
      ...section('Imports', found.imports, ({ via, line }) =>
        line === null ? `in the package of ${via}` : `at ${via}:${line}`,
      ),
      ...(found.unresolved ?? []).map(({ specifier, line }) => `Not found: ${specifier}, on line ${line}`),
      ...section('Dependents', found.dependents, reasonOf),
    ];
    return { json: found, lines: [...lines, ...noted(found)] };
  },
});

export const pathCommand = command({
  usage: 'path <from> <to>',
  summary: 'print a shortest chain of imports between two files',
  example: 'misslog graph path src/app.ts src/db.ts',

  async run(invocation) {
    const [from = '', to = ''] = invocation.args;
    const found = await (await freshGraph(invocation)).path(from, to);
    if (!found.steps) {
      const lines = [`No chain of imports was found between ${found.from} and ${found.to}.`, ...noted(found)];
      return { json: found, lines, exitCode: 1 };
    }
    const steps = found.steps.map(({ file, line }, at) => `${at > 0 ? '→' : ' '} ${file}${line ? `:${line}` : ''}`);
    return { json: found, lines: [...(found.isReversed ? ['The imports lead only the other way:'] : []), ...steps] };
  },
});

export const layersCommand = command({
  usage: 'layers [name]',
  summary: 'list the layers and what each imports, or the files of one',
  example: 'misslog graph layers',

  async run(invocation) {
    const [graph, [name]] = [await freshGraph(invocation), invocation.args];
    if (name !== undefined) {
      const layer = await graph.layer(name);
      const uses = [`Imports: ${countedLayers(layer.imports)}`, `Dependents: ${countedLayers(layer.dependents)}`];
      return {
        json: layer,
        lines: [...uses, `${sizeOf(layer.files.length, layer.notRead)}:`, ...layer.files.map((file) => `  ${file}`)],
      };
    }
    const found = await graph.layers();
    const source =
      found.guard === undefined
        ? 'The config has no layers guard, so these are folders.'
        : `The layers of the guard "${found.guard}", lowest first.`;
    const rows = found.layers.map((layer) => [
      layer.name,
      sizeOf(layer.files, layer.notRead),
      layer.files > 0 && layer.notRead === layer.files ? '' : `imports ${countedLayers(layer.imports)}`,
    ]);
    const outside = found.outside > 0 ? [`In no layer: ${counted(found.outside, 'file')}.`] : [];
    return { json: found, lines: [source, ...indented(rows), ...outside] };
  },
});

export const hubsCommand = command({
  usage: 'hubs',
  summary: 'list the files that the most files import',
  options: { '--top <count>': 'how many (default: 10)' },
  example: 'misslog graph hubs --top 20',

  async run(invocation) {
    const top = wholeNumber('--top', invocation.options.top) ?? 10;
    const graph = await freshGraph(invocation);
    const found = { hubs: await graph.hubs(top), note: await graph.note() };
    const rows = columns(found.hubs.map(({ file, dependents }) => [counted(dependents, 'dependent'), file]));
    return {
      json: found,
      lines: [...(rows.length > 0 ? rows : ['No file was seen to import another.']), ...noted(found)],
    };
  },
});

async function freshGraph({ project, terminal, signal }: Invocation): Promise<KnowledgeGraph> {
  const graph = new KnowledgeGraph(project);
  await terminal.withProgress('Reading imports', (report) =>
    graph.update({ signal, onProgress: ({ done, total }) => report(done, total) }),
  );
  return graph;
}

function statusLines({ files, imports, unresolved, notRead, builtAt, isFresh, changed }: GraphStatus): string[] {
  if (builtAt === null) return ['The graph is not built yet. The first question builds it, and so does --update.'];
  return [
    `${counted(files ?? 0, 'file')} and ${counted(imports ?? 0, 'import')}, with ${unresolved} more that lead to no file.`,
    ...(notRead.length > 0 ? [`Not read: ${describeNotRead(notRead)}.`] : []),
    `Built ${new Date(builtAt).toLocaleString()}. ${isFresh ? 'It is fresh.' : `${counted(changed, 'file has', 'files have')} changed since.`}`,
  ];
}

function sizeOf(files: number, notRead: number): string {
  return counted(files, 'file') + (notRead > 0 ? ` (${notRead} not read)` : '');
}

function countedLayers(layers: LayerList['layers'][number]['imports']): string {
  return layers.map(({ layer, count }) => `${layer} (${count})`).join(', ') || 'none';
}

function indented(rows: readonly (readonly string[])[]): string[] {
  return columns(rows).map((line) => `  ${line}`);
}

function noted({ note }: { readonly note?: string }): string[] {
  return note ? ['', note] : [];
}

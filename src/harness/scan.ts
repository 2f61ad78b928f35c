import path from 'node:path';
import { AGENTS } from '../agents/agents';
import { readWithImports } from '../agents/formats/instructions';
import { type HarnessFile, ignored, problemIn, type Reading, type Source } from '../agents/formats/source';
import { messageOf } from '../project/errors';
import { entryAt, isFile } from '../project/file-kind';
import { displayPath, realPath } from '../project/paths';
import { distinctProblems } from '../project/problem';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { findHarnessFiles, type Sighting } from './find-files';
import { commandProblems } from './hook-command';
import type { Item } from './item';

const MAX_IMPORT_DEPTH = 5;

/** Steering, hooks and skills of every agent. A file that several agents reach, by any path, is one item. */
export async function scanHarness(project: Project): Promise<Item[]> {
  const perAgent = await Promise.all(AGENTS.map((agent) => agent.sources(project.root)));
  const filesOf = await findHarnessFiles(project, perAgent.flat());
  const scan = new Scan(project.root);
  AGENTS.forEach((agent, index) => {
    for (const source of perAgent[index] ?? [])
      for (const sighting of filesOf(source)) scan.add(agent.id, source, sighting);
  });
  return scan.finish();
}

class Scan {
  private readonly files = new Map<string, HarnessFile>();
  private readonly items = new Map<string, Item>();
  private readonly skillTexts = new Map<string, string>();

  constructor(private readonly root: string) {}

  add(agent: string, source: Source, sighting: Sighting, importers: readonly string[] = []): void {
    const { file, readings } = this.read(source, sighting);
    for (const reading of readings) {
      this.merge(agent, source, file, { ...reading, applies: narrowed(reading, source, sighting) });
      if (source.kind === 'skill') this.skillTexts.set(file.path, file.text.replaceAll('\r', '').trim());
      const chain = [...importers, sighting.foundAt];
      for (const foundAt of chain.length > MAX_IMPORT_DEPTH ? [] : (reading.imports ?? [])) {
        if (chain.includes(foundAt) || !isFile(foundAt)) continue;
        this.add(agent, { ...source, read: readWithImports }, { ...sighting, foundAt }, chain);
      }
    }
  }

  finish(): Item[] {
    const firstCopies = new Map<string, Item>();
    return [...this.items.values()].map((item) => {
      if (item.kind !== 'skill' || item.path.startsWith('~')) return item;
      const first = firstCopies.get(item.label) ?? item;
      firstCopies.set(item.label, first);
      if (this.skillTexts.get(first.path) === this.skillTexts.get(item.path)) return item;
      const message = `This skill differs from the one of the same name in ${first.path}.`;
      return { ...item, problems: [...item.problems, { path: item.path, line: 1, severity: 'info', message }] };
    });
  }

  private read(source: Source, { foundAt, folder }: Sighting): { file: HarnessFile; readings: Reading[] } {
    const key = `${foundAt}\0${folder}`;
    const place = () => {
      const own = folder === undefined ? undefined : path.join(this.root, folder);
      return { path: displayPath(this.root, realPath(foundAt)), foundAt, root: this.root, folder: own };
    };
    try {
      const text = this.files.get(key)?.text ?? readText(foundAt);
      const file = this.files.get(key) ?? { ...place(), text: text ?? '' };
      if (text !== null) {
        this.files.set(key, file);
        return { file, readings: source.read(file) };
      }
      // Git still lists a file that was deleted and not yet committed.
      if (!entryAt(foundAt)) return { file, readings: [] };
      throw new Error('This symlink leads nowhere.');
    } catch (error) {
      const file = { ...place(), text: '' };
      return {
        file,
        readings: [ignored(problemIn(file, 1, messageOf(error).replace(foundAt, file.path), undefined, 'error'))],
      };
    }
  }

  private merge(agent: string, { kind }: Source, file: HarnessFile, reading: Reading): void {
    const id = reading.name ? `${file.path}#${reading.name}` : file.path;
    const known = this.items.get(id);
    const ofCommand = reading.command && !known ? commandProblems(file, reading.command) : [];
    const problems = distinctProblems([...(known?.problems ?? []), ...(reading.problems ?? []), ...ofCommand]);
    const agents = [...new Set([...(known?.agents ?? []), ...(reading.loaded ? [agent] : [])])];
    this.items.set(id, {
      id,
      kind,
      label: known?.label ?? reading.label ?? path.basename(file.path),
      path: file.path,
      line: known?.line ?? reading.line ?? 1,
      applies: known && (known.agents.length > 0 || !reading.loaded) ? known.applies : reading.applies,
      command: known?.command ?? reading.command?.text,
      agents,
      problems,
    });
  }
}

function narrowed({ applies, loaded }: Reading, source: Source, { folder }: Sighting): string {
  if (!folder || !loaded) return applies;
  const where = source.cascades ? `in ${folder}` : `when started in ${folder}`;
  return applies === 'always' ? where : `${applies}, ${where}`;
}

import path from 'node:path';
import { AGENTS } from '../agents/agents';
import { followImports, readWithImports } from '../agents/formats/instructions';
import { type HarnessFile, ignored, mayRepair, problemIn, type Reading, type Source } from '../agents/formats/source';
import { messageOf } from '../project/errors';
import { entryAt, isFile } from '../project/file-kind';
import { displayPath, realPath } from '../project/paths';
import { distinctProblems } from '../project/problem';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { findHarnessFiles, type Sighting } from './find-files';
import { commandProblems } from './hook-command';
import type { Item } from './item';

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
  private readonly skills = new Map<string, HarnessFile>();

  constructor(private readonly root: string) {}

  add(agent: string, source: Source, sighting: Sighting): void {
    followImports(sighting.foundAt, (foundAt, isImported) => {
      if (isImported && !isFile(foundAt)) return [];
      const reader = isImported ? { ...source, read: readWithImports } : source;
      const { file, readings } = this.read(reader, { ...sighting, foundAt });
      if (source.kind === 'skill' && !this.skills.has(file.path)) this.skills.set(file.path, file);
      for (const reading of readings)
        this.merge(agent, source, file, { ...reading, applies: narrowed(reading, source, sighting) });
      return readings;
    });
  }

  /** Copies of a skill are compared within one project folder. Elsewhere the same name is another skill. */
  finish(): Item[] {
    const firstCopies = new Map<string, HarnessFile>();
    const bodyOf = ({ text }: HarnessFile) => text.replaceAll('\r', '').trim();
    return [...this.items.values()].map((item) => {
      const skill = this.skills.get(item.id);
      if (!skill?.folder) return item;
      const key = path.join(skill.folder, item.label);
      const first = firstCopies.get(key) ?? skill;
      firstCopies.set(key, first);
      if (bodyOf(first) === bodyOf(skill)) return item;
      const message = `This skill differs from the one of the same name in ${first.path}.`;
      return { ...item, problems: [...item.problems, problemIn(skill, 1, message, undefined, 'info')] };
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
    const ofCommand =
      reading.command && reading.loaded && !known?.agents.length ? commandProblems(file, reading.command) : [];
    const found = [...(reading.problems ?? []), ...ofCommand];
    const own = mayRepair(file, file.path) ? found : found.map((problem) => ({ ...problem, repair: undefined }));
    const problems = distinctProblems([...(known?.problems ?? []), ...own]);
    const agents = [...new Set([...(known?.agents ?? []), ...(reading.loaded ? [agent] : [])])];
    this.items.set(id, {
      id,
      // A skill stays one when steering imports its file.
      kind: known?.kind === 'skill' ? known.kind : kind,
      label: reading.label ?? known?.label ?? path.basename(file.path),
      path: file.path,
      line: known?.line ?? reading.line ?? 1,
      applies: known && (known.agents.length > 0 || !reading.loaded) ? known.applies : reading.applies,
      command: known?.command ?? reading.command?.text,
      rootVariables: known?.rootVariables ?? reading.command?.rootVariables,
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

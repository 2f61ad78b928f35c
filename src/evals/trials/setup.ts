// What a resume needs to go on just as the run began. It stays on this machine, and goes when the run has finished.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { MisslogError } from '../../project/errors';
import { isFile } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { remembered } from '../../project/remembered';
import { replaceFileSync } from '../../project/replace-file';
import { sha256 } from '../../project/sha256';
import { StoredFormat } from '../../project/stored';
import { type Entry, FILE_KINDS, type Files } from '../arms/files';
import type { Start } from '../arms/starts';
import { runFolder } from '../runs/store';

const flagsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]));
const filesSchema = z.array(z.tuple([z.string(), z.nullable(z.tuple([z.enum(FILE_KINDS), z.string()]))]));

const stored = new StoredFormat(
  1,
  z.object({
    flags: flagsSchema,
    arms: z.array(z.tuple([z.string(), filesSchema])),
    starts: z.array(z.tuple([z.string(), z.string(), filesSchema])),
  }),
);

export interface Setup {
  /** The options that it was given. */
  readonly flags: z.infer<typeof flagsSchema>;
  readonly arms: ReadonlyMap<string, Files>;
  /** By task. */
  readonly starts: ReadonlyMap<string, Start>;
}

const folderOf = (project: Project, id: string) => path.join(runFolder(project, id), 'setup');

export async function writeSetup(project: Project, id: string, { flags, arms, starts }: Setup): Promise<void> {
  const folder = folderOf(project, id);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const keep = remembered(({ kind, content }: Entry): [Entry['kind'], string] => {
    const digest = sha256(content);
    if (!existsSync(path.join(folder, digest))) replaceFileSync(path.join(folder, digest), content, { fsync: false });
    return [kind, digest];
  });
  const kept = (files: Files): z.infer<typeof filesSchema> =>
    [...files].map(([name, entry]) => [name, entry && keep(entry)]);
  await stored.write(path.join(folder, 'setup.json'), {
    flags,
    arms: [...arms].map(([name, files]) => [name, kept(files)]),
    starts: [...starts].map(([task, { commit, files }]) => [task, commit, kept(files)]),
  });
}

export function readSetup(project: Project, id: string): Setup | undefined {
  const folder = folderOf(project, id);
  const setup = stored.read(path.join(folder, 'setup.json'));
  const damaged = (file: string) =>
    new MisslogError(`The run ${id} cannot go on, as ${file} is damaged. Start a new one.`);
  if (!setup && existsSync(folder)) throw damaged(path.join(folder, 'setup.json'));
  const contentOf = remembered((digest) => {
    const file = path.join(folder, digest);
    const content = isFile(file) ? readFileSync(file) : undefined;
    if (content && sha256(content) === digest) return content;
    throw damaged(file);
  });
  const read = (files: z.infer<typeof filesSchema>): Files =>
    new Map(files.map(([name, kept]) => [name, kept && { kind: kept[0], content: contentOf(kept[1]) }]));
  return (
    setup && {
      flags: setup.flags,
      arms: new Map(setup.arms.map(([name, files]) => [name, read(files)])),
      starts: new Map(setup.starts.map(([task, commit, files]) => [task, { commit, files: read(files) }])),
    }
  );
}

export function removeSetup(project: Project, id: string): void {
  rmSync(folderOf(project, id), { recursive: true, force: true });
}

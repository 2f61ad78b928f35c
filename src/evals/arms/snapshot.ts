import { AGENTS } from '../../agents/agents';
import { filesWithOurHooks } from '../../agents/formats/installed';
import type { Project } from '../../project/project';
import type { Files } from './files';
import { harnessFinder, type HarnessFinder } from './harness-files';
import { readVersions, type Version, type Versions, withFiles } from './versions';

/** The project at the start of a run. */
export interface Snapshot extends Omit<Versions, 'ignored'>, HarnessFinder {
  readonly project: Project;
  readonly working: Version;
  /** The harness files that are one person's, as git ignores them or their names say so. No trial gets them. */
  readonly personal: readonly string[];
}

export async function takeSnapshot(project: Project): Promise<Snapshot> {
  const [versions, finder] = await Promise.all([readVersions(project), harnessFinder(project.root)]);
  const head = await versions.at(versions.head);
  const ours = AGENTS.flatMap(({ hooks }) => (hooks ? filesWithOurHooks(project.root, hooks) : []));
  const isPersonal = (name: string) =>
    /\.local\.\w+$/.test(name) && finder.isInPlace(name) && !head.names.has(name) && !ours.includes(name);
  const only = (files: Files, keeps: (name: string) => boolean) => new Map([...files].filter(([name]) => keeps(name)));
  const uncommitted = only(versions.uncommitted, (name) => !isPersonal(name));
  const isLocal = (name: string) => [...versions.local.keys()].some((each) => each.startsWith(name));
  const personal = [
    ...versions.ignored.filter((name) => finder.isInPlace(name) && !isLocal(name)),
    ...[...versions.uncommitted.keys()].filter(isPersonal),
  ];
  const working = withFiles(head, new Map([...uncommitted, ...versions.local]));
  return { ...versions, ...finder, project, uncommitted, working, personal };
}

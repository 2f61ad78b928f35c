// The IDE and the CLI share `sessions/<hash of the workspace>/<session>/`.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { orNothing } from '../../project/or-nothing';
import { fieldsOf, nameOf } from '../formats/payload';
import type { AppendedFormat } from '../formats/transcript';
import { amongRoots, metadataIn } from '../formats/transcript-places';
import { listOf, timeOf } from '../formats/transcript-text';
import type { Memory } from './transcript-records';
import { workspaceKey } from './workspace-key';

const LOG = /^[^/]+\/[^/]+\/(?:messages|sub-executions\/[^/]+)\.jsonl$/;

const headerOf = (session: string) => metadataIn(path.join(session, 'session.json'));
const workspacesOf = (header: unknown) => listOf(fieldsOf(header).workspacePaths).flatMap((each) => nameOf(each) ?? []);

export const sessionStore: Pick<AppendedFormat, 'folders' | 'identify'> = {
  folders(roots, home) {
    const folder = path.join(home, 'sessions');
    const enters = (subfolder: string) => {
      const [hash = '', session, ...below] = subfolder.split('/');
      if (session === undefined) return hash !== 'cli' && !isAnothers(path.join(folder, hash), roots);
      if (below.length > 0) return below.join('/') === 'sub-executions';
      // A session's folder comes before its files.
      const workspaces = workspacesOf(headerOf(path.join(folder, subfolder)));
      return !session.startsWith('.') && (workspaces.length === 0 || amongRoots(workspaces, roots) !== undefined);
    };
    return [{ folder, enters, holds: (file) => LOG.test(file) }];
  },

  identify(file, _opening, roots) {
    const isNested = path.basename(path.dirname(file)) === 'sub-executions';
    const session = path.join(file, isNested ? '../..' : '..');
    const header = headerOf(session);
    const workspaces = workspacesOf(header);
    const cwd = amongRoots(workspaces, roots) ?? workspaces[0];
    if (cwd === undefined) return undefined;
    const parent = nameOf(header.parentSessionId);
    const isDelegated = header.createdReason === 'subagent';
    const isSubagent = isNested || isDelegated || undefined;
    const id = nameOf(isDelegated && parent, header.id) ?? path.basename(session);
    // A rewind or a tangent opens with a copy of its parent's log.
    const memory: Memory = { isSubagent, copiedUntil: parent && !isDelegated ? timeOf(header.createdAt) : undefined };
    return { id, cwd, isSubagent, title: nameOf(header.title), model: nameOf(header.modelId), memory };
  },
};

/** A hash cannot be undone, and a subfolder has its own. One session tells whose it is, if its path gives that hash. */
function isAnothers(hashed: string, roots: readonly string[]): boolean {
  const session = orNothing(() => readdirSync(hashed))?.find((name) => !name.startsWith('.'));
  const workspaces = session === undefined ? [] : workspacesOf(headerOf(path.join(hashed, session)));
  return workspaces.map(workspaceKey).includes(path.basename(hashed)) && amongRoots(workspaces, roots) === undefined;
}

// `projects/<slug of the folder>/agent-transcripts/`.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { entriesIn } from '../../project/file-kind';
import { nameOf } from '../formats/payload';
import type { RewrittenFormat, Transcripts } from '../formats/transcript';
import { amongRoots, metadataIn } from '../formats/transcript-places';
import { ofSubagent } from '../formats/transcript-text';
import { readMessages } from './transcript-messages';

const TRANSCRIPTS = 'agent-transcripts';
const OWN = /^[^/]+\/agent-transcripts\/(?:[^/]+\/)?[^/]+\.(?:jsonl|txt)$/;
const DELEGATED = /^[^/]+\/agent-transcripts\/[^/]+\/subagents\/[^/]+\.(?:jsonl|txt)$/;

/** Cursor exports these from its database and promises no appending. With no results in them, they stay small. */
function formatOf(files: RegExp, isSubagent?: true): RewrittenFormat {
  return {
    records: ['skill'],

    folders(roots, home) {
      const folder = path.join(home, 'projects');
      const enters = (subfolder: string) => {
        const [slug = '', inside] = subfolder.split('/');
        return inside === undefined ? folderOf(path.join(folder, slug), roots) !== undefined : inside === TRANSCRIPTS;
      };
      const isSuperseded = (file: string) =>
        file.endsWith('.txt') && existsSync(path.join(folder, file.replace(/txt$/, 'jsonl')));
      return [{ folder, enters, holds: (file) => files.test(file) && !isSuperseded(file) }];
    },

    identify(file, _opening, roots) {
      const cwd = folderOf(file.slice(0, file.lastIndexOf(path.sep + TRANSCRIPTS + path.sep)), roots);
      const id = isSubagent ? path.basename(path.join(file, '../..')) : path.parse(file).name;
      return cwd === undefined ? undefined : { id, cwd, isSubagent };
    },

    readWhole: (text) => (isSubagent ? ofSubagent(readMessages(text)) : readMessages(text)),
  };
}

export const cursorTranscripts: Transcripts = {
  formats: [formatOf(OWN), formatOf(DELEGATED, true)],
};

const slugOf = (folder: string) =>
  folder
    .replace(/[^a-z\d]+/gi, '-')
    .replace(/^-|-$/g, '')
    .toLowerCase();

/** Where the sessions of one of Cursor's projects ran, if that is in one of the roots. */
function folderOf(project: string, roots: readonly string[]): string | undefined {
  const slug = slugOf(path.basename(project));
  const candidates = roots.filter((root) => `${slug}-`.startsWith(`${slugOf(root)}-`));
  if (candidates.length === 0) return undefined;
  const stated = nameOf(metadataIn(path.join(project, '.workspace-trusted')).workspacePath);
  return stated ? amongRoots([stated], roots) : candidates.flatMap((root) => withSlug(slug, root))[0];
}

/** `app/web` and its neighbour `app-web` have one slug, so only a subfolder that exists counts. */
function withSlug(slug: string, folder: string): string[] {
  if (slugOf(folder) === slug) return [folder];
  if (!slug.startsWith(`${slugOf(folder)}-`)) return [];
  return entriesIn(folder).flatMap((entry) =>
    entry.isDirectory() ? withSlug(slug, path.join(folder, entry.name)) : [],
  );
}

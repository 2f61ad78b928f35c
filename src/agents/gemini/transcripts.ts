import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseJson } from '../../project/json';
import { orNothing } from '../../project/or-nothing';
import { isInside, realPath } from '../../project/paths';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';
import { settingsIn } from '../formats/hook-conditions';
import { fieldsOf, nameOf } from '../formats/payload';
import type {
  AppendedFormat,
  RewrittenFormat,
  TranscriptFolder,
  TranscriptIdentity,
  Transcripts,
} from '../formats/transcript';
import { firstText } from '../formats/transcript-places';
import { listOf, opensWith } from '../formats/transcript-text';
import { readRecord } from './transcript-records';

/** Older versions name a project's folder by the hash of its path, and keep no way back. */
const HASHED = /^[\da-f]{64}$/;
const SUBFOLDER = /^[^/]+(?:\/chats(?:\/[^/]+)?)?$/;

export const geminiFormat: AppendedFormat = {
  // A hook shows only when it blocks a call, so runs cannot be counted.
  records: ['steering', 'skill'],
  folders: (roots, home) => [chatFolder(roots, home, /^[^/]+\/chats\/(?:[^/]+\/|session-)[^/]+\.jsonl$/)],
  identify,
  // Changes to the header and to messages already read, and the second copy of each tool result.
  isDispensable: opensWith(String.raw`"\$(?:set|patch)":|"type":"user","content":\[\{"functionResponse":`),
  read: readRecord,
};

/** Before the change log, a session was one JSON document. */
export const geminiDocumentFormat: RewrittenFormat = {
  records: ['skill'],
  folders: (roots, home) => [chatFolder(roots, home, /^[^/]+\/chats\/(?:[^/]+\/|session-)[^/]+\.json$/)],
  // Resuming one copies it into a change log beside it.
  identify: (file, opening, roots) => (existsSync(`${file}l`) ? undefined : identify(file, opening, roots)),

  readWhole(text) {
    const { messages, kind } = fieldsOf(parseJson(text));
    const memory = { isSubagent: kind === 'subagent' };
    return listOf(messages).flatMap((message) => readRecord(fieldsOf(message), memory));
  },
};

export const geminiTranscripts: Transcripts = {
  formats: [geminiFormat, geminiDocumentFormat],
};

function chatFolder(roots: readonly string[], home: string, transcript: RegExp): TranscriptFolder {
  const folder = path.join(home, 'tmp');
  const mayBeOurs = (inside: string) => {
    const [name = ''] = inside.split('/', 1);
    const cwd = projectOf(path.join(folder, name), roots);
    // A folder that was made a moment ago does not say yet whose it is.
    return cwd ? roots.some((root) => isInside(root, realPath(cwd))) : !HASHED.test(name);
  };
  return {
    folder,
    enters: (subfolder) => SUBFOLDER.test(subfolder) && mayBeOurs(subfolder),
    holds: (file) => transcript.test(file) && mayBeOurs(file),
  };
}

function identify(file: string, opening: () => string, roots: readonly string[]): TranscriptIdentity | undefined {
  const header = opening();
  const folder = path.dirname(file);
  const parent = path.basename(folder) === 'chats' ? undefined : path.basename(folder);
  const id = parent ?? firstText(header, 'sessionId');
  const cwd = projectOf(path.join(folder, parent ? '../..' : '..'), roots, firstText(header, 'projectHash'));
  if (!id || !cwd) return undefined;
  return { id, cwd, isSubagent: parent ? true : undefined, memory: { cwd } };
}

/** The folder that Gemini CLI was started in, which no line of a transcript names. */
export function projectOf(folder: string, roots: readonly string[], hash = path.basename(folder)): string | undefined {
  const listed = () => Object.entries(fieldsOf(settingsIn(path.join(folder, '../../projects.json')).projects));
  return (
    nameOf(orNothing(() => readText(path.join(folder, '.project_root')))?.trim()) ??
    roots.find((root) => sha256(root) === hash) ??
    orNothing(listed)?.find(([, name]) => name === path.basename(folder))?.[0]
  );
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { AppendedFormat, Transcripts } from '../formats/transcript';
import { firstText } from '../formats/transcript-places';
import { opensWith } from '../formats/transcript-text';
import { readRecord } from './transcript-records';

/** Longer folder names are cut here, and get a hash. */
export const LONGEST_NAME = 200;
const LONG_OPENING = 64 * 1024;

/** Inside a project's folder. Workflows keep their subagents one or two levels further down. */
const SUBFOLDER = /^[^/]+(?:\/(?!memory$)[^/]+(?:\/subagents(?:\/.+)?)?)?$/;
const TRANSCRIPT = /^[^/]+\/(?:[^/]+\/subagents\/(?:.+\/)?agent-)?[^/]+\.jsonl$/;

const isBookkeeping = opensWith(
  '"type":"(?:api-request(?:-blob|-shape)?|call-started|file-history-snapshot|progress)"',
);
const isToolResult = opensWith(
  String.raw`"type":"user","message":\{"role":"user","content":\[\{(?:"tool_use_id":"[^"]*",)?"type":"tool_result","content":(?!"The user )`,
);
const FAILED = Buffer.from('_error":true');

export const claudeFormat: AppendedFormat = {
  // A hook that passes in silence leaves no record.
  records: ['steering', 'skill'],
  folders(roots, home) {
    const names = roots.map(folderNameOf);
    // A subfolder's name continues the root's after a dash. So may a neighbour's, which only its `cwd` tells apart.
    const isOurs = (inside: string) => {
      const [project = ''] = inside.toLowerCase().split('/', 1);
      return names.some((name) => project === name || project.startsWith(`${name}-`));
    };
    return [
      {
        folder: path.join(home, 'projects'),
        enters: (subfolder) => isOurs(subfolder) && SUBFOLDER.test(subfolder),
        holds: (file) => isOurs(file) && TRANSCRIPT.test(file),
      },
    ];
  },

  identify(file, opening, roots) {
    const lines = opening();
    const { dir, name } = path.parse(file);
    // `cwd` comes after a message, and a pasted image pushes it out of sight.
    const namedAfter = (root: string) => folderNameOf(root) === path.basename(dir).toLowerCase();
    const cwd = firstText(lines, 'cwd') ?? (lines.length > LONG_OPENING ? roots.find(namedAfter) : undefined);
    if (!cwd) return undefined;
    const first = firstText(lines, 'sessionId') ?? name;
    if (name.startsWith('agent-')) return { id: first, cwd, isSubagent: true };
    // Older versions resume into a new file, which opens with a copy of the session before.
    const isContinuation = first !== name && existsSync(path.join(dir, `${first}.jsonl`));
    const title = firstText(lines, 'customTitle') ?? firstText(lines, 'aiTitle');
    return { id: name, cwd, title, memory: isContinuation ? { onlySession: name } : undefined };
  },

  isDispensable: (line) => (isToolResult(line) ? !line.includes(FAILED) : isBookkeeping(line)),
  read: readRecord,
};

export const claudeTranscripts: Transcripts = {
  formats: [claudeFormat],
};

function folderNameOf(root: string): string {
  return root
    .replace(/[^a-z\d]/gi, '-')
    .slice(0, LONGEST_NAME)
    .toLowerCase();
}

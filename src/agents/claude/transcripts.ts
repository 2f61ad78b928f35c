import { existsSync } from 'node:fs';
import path from 'node:path';
import { firstText } from '../formats/hook-conditions';
import type { AppendedFormat, Transcripts } from '../formats/transcript';
import { opensWith } from '../formats/transcript-text';
import { readRecord } from './transcript-records';

/** Longer folder names are cut here, and get a hash. */
const LONGEST_NAME = 200;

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
  folders(roots, home) {
    const names = roots.map((root) =>
      root
        .replace(/[^a-z\d]/gi, '-')
        .slice(0, LONGEST_NAME)
        .toLowerCase(),
    );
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

  identify(file, opening) {
    const lines = opening();
    const cwd = firstText(lines, 'cwd');
    if (!cwd) return undefined;
    const { dir, name } = path.parse(file);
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
  records: { steering: true, skill: true, hook: true, usage: true },
};

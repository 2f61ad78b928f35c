import path from 'node:path';
import { isInside } from '../../project/paths';
import type { AppendedFormat, Transcripts } from '../formats/transcript';
import { firstText } from '../formats/transcript-places';
import { opensWith } from '../formats/transcript-text';
import { readRecord } from './transcript-records';

export const codexFormat: AppendedFormat = {
  // A hook shows only when it blocks, so runs cannot be counted.
  records: ['steering', 'skill'],
  // They are filed by day, so only a file's first line tells whose it is.
  folders: (_roots, home) =>
    ['sessions', 'archived_sessions'].map((name) => ({
      folder: path.join(home, name),
      enters: (subfolder) => /^\d{4}(?:\/\d\d){0,2}$/.test(subfolder),
      holds: (file) => /(?:^|\/)rollout-[^/]+\.jsonl$/.test(file),
    })),

  identify(_file, opening, roots) {
    const [meta = ''] = opening().split('\n', 1);
    const own = firstText(meta, 'id');
    const cwd = firstText(meta, 'cwd');
    if (!own || !cwd) return undefined;
    const memory = { root: roots.filter((root) => isInside(root, cwd)).sort((a, b) => b.length - a.length)[0] };
    if (!/"source":\s*\{\s*"subagent"/.test(meta)) return { id: own, cwd, memory };
    const id = firstText(meta, 'session_id') ?? firstText(meta, 'parent_thread_id') ?? own;
    return { id, cwd, isSubagent: true, memory };
  },

  isDispensable: opensWith(
    [
      '"type":"(?:world_state|compacted)"',
      String.raw`"type":"response_item","payload":\{"type":"(?:reasoning|additional_tools|ghost_snapshot)"`,
      String.raw`"type":"response_item","payload":\{"type":"function_call_output",(?:"\w+":"[\w-]*",)*"output":"` +
        String.raw`(?:Exit code: 0|(?:Chunk ID: \w+\\n)?Wall time: [\d.]+ seconds\\nProcess exited with code 0)\\n`,
    ].join('|'),
  ),
  read: readRecord,
};

export const codexTranscripts: Transcripts = {
  formats: [codexFormat],
};

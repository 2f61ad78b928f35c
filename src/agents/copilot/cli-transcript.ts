import path from 'node:path';
import { readText } from '../../project/text-file';
import type { AppendedFormat } from '../formats/transcript';
import { firstText } from '../formats/transcript-places';
import { opensWith } from '../formats/transcript-text';
import { readEvent } from './cli-transcript-events';

export const copilotCliFormat: AppendedFormat = {
  // It names neither the steering that loads at the start nor a hook that passes.
  records: ['skill'],
  // They are filed by session, so only a file's first line tells whose it is. Older versions made no folder for one.
  folders: (_roots, home) => [
    {
      folder: path.join(home, 'session-state'),
      enters: (subfolder) => !subfolder.includes('/'),
      holds: (file) => /^[^/]+(?:\/events)?\.jsonl$/.test(file),
    },
  ],

  identify(file, opening) {
    const lines = opening();
    const { dir, name } = path.parse(file);
    const cwd = firstText(lines, 'cwd') ?? cwdBeside(dir);
    if (!cwd) return undefined;
    return { id: name === 'events' ? path.basename(dir) : name, cwd, model: firstText(lines, 'selectedModel') };
  },

  // A command that exits with an error is a success too, so a result goes only where no exit code says otherwise.
  isDispensable: opensWith(
    String.raw`"type":"(?:system\.message|assistant\.reasoning)"|"type":"tool\.execution_complete","data":\{` +
      String.raw`(?:"\w+":(?:"[^"\\]*"|\w+),)*"shellExecution":\{"exitCode":0\},"success":true`,
  ),
  read: readEvent,
};

/** Older versions name the working folder only here. */
function cwdBeside(folder: string): string | undefined {
  return /^cwd: (["']?)(.+?)\1\r?$/m.exec(readText(path.join(folder, 'workspace.yaml')) ?? '')?.[2];
}

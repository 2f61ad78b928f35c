import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { claudeFormat } from '../../src/agents/claude/transcripts';
import { codexFormat } from '../../src/agents/codex/transcripts';
import { copilotCliFormat } from '../../src/agents/copilot/cli-transcript';
import type { AppendedFormat, TranscriptFolder } from '../../src/agents/formats/transcript';
import { geminiFormat } from '../../src/agents/gemini/transcripts';
import { only, promptsIn, readRecords, tokensIn } from '../agents/transcripts/read-records';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { copilotCli } from '../support/copilot-cli';
import { geminiCli } from '../support/gemini-cli';
import type { LiveAgent } from '../support/live-agent';
import { BUG_CHECK, setUpRepository } from '../support/set-up';

interface Case {
  readonly agent: LiveAgent;
  readonly format: AppendedFormat;
  /** The file at the root whose loading the transcript shows. */
  readonly steering?: string;
  readonly marksStopReply: boolean;
}

const CASES: readonly Case[] = [
  { agent: claudeCode, format: claudeFormat, steering: 'CLAUDE.md', marksStopReply: true },
  { agent: codex, format: codexFormat, steering: 'AGENTS.md', marksStopReply: true },
  { agent: geminiCli, format: geminiFormat, steering: 'GEMINI.md', marksStopReply: false },
  { agent: copilotCli, format: copilotCliFormat, marksStopReply: true },
];

const BREAK = 'echo BUG > src/new.js';
const MEND = 'echo fine > src/new.js';

for (const { agent, format, steering, marksStopReply } of CASES) {
  describe(`the transcript of the real ${agent.name}`, () => {
    before(async function () {
      this.timeout(600_000);
      await agent.install();
    });

    it('is found, and tells what happened', async () => {
      const scratch = await setUpRepository({ agents: [agent.id], checks: { bugs: BUG_CHECK } });
      scratch.write({ [steering ?? 'AGENTS.md']: 'Keep it short.\n' });
      await agent.run(scratch, [{ shell: BREAK }, { say: 'Ready.' }, { shell: MEND }]);

      const files = format.folders([scratch.root], scratch.path(`~/.${agent.id}`)).flatMap((folder) => heldIn(folder));
      assert.equal(files.length, 1);
      const [file = ''] = files;
      const text = readFileSync(file, 'utf8');
      const identity = format.identify(file, () => text, [scratch.root]);
      assert.equal(identity?.cwd, scratch.root);

      const records = text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line) as object);
      const steps = readRecords(format, records, identity.memory);
      assert.equal(promptsIn(steps)[0], 'Tidy up');
      assert.equal(promptsIn(steps).length, marksStopReply ? 1 : 2);
      assert.equal(only(steps, 'hook').filter(({ blocked }) => blocked).length, marksStopReply ? 1 : 0);
      assert.deepEqual(
        only(steps, 'call').map(({ summary, action }) => [summary, action?.kind]),
        [
          [BREAK, 'shell'],
          [MEND, 'shell'],
        ],
      );
      assert.deepEqual(
        only(steps, 'reply').map((reply) => reply.text),
        ['Ready.', 'Done.'],
      );
      assert.deepEqual(
        only(steps, 'loaded').map((loaded) => loaded.path),
        steering ? [scratch.path(steering)] : [],
      );
      // The scripted model reads one token and writes one for each of its four answers.
      assert.deepEqual(tokensIn(steps), [4, 4]);
      assert.deepEqual(only(steps, 'unknown'), []);
    });
  });
}

function heldIn(place: TranscriptFolder, subfolder = ''): string[] {
  if (!existsSync(place.folder)) return [];
  return readdirSync(path.join(place.folder, subfolder), { withFileTypes: true }).flatMap((entry) => {
    const inside = path.posix.join(subfolder, entry.name);
    if (entry.isDirectory()) return place.enters(inside) ? heldIn(place, inside) : [];
    return place.holds(inside) ? [path.join(place.folder, inside)] : [];
  });
}

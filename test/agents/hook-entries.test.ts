import assert from 'node:assert/strict';
import { approvalsNeeded } from '../../src/agents/codex/approvals';
import { launchedBy, MOMENTS } from '../../src/agents/formats/hook-dialect';
import { scanHarness } from '../../src/harness/scan';
import { AGENT_IDS, type AgentId, dialectOf } from '../support/payloads';
import { Scratch } from '../support/scratch';

const MINE = '{ "type": "command", "command": "./mine.sh" }';
const GROUP = `{ "hooks": [${MINE}] }`;
const file = (opening: string, list: string, member: string, closing = '\t}') =>
  ['{', ...opening.split('\n'), `\t\t${list}[`, `\t\t\t${member}`, '\t\t]', closing, '}', ''].join('\r\n');

/** With tabs and Windows line ends, and a hook of the user's at the pre-tool event. */
const USERS_FILES: Record<AgentId, string> = {
  kiro: file('\t"version": "v1",', '"hooks": ', '{ "name": "mine" }', ''),
  claude: file('\t"model": "x",\n\t"hooks": {', '"PreToolUse": ', GROUP),
  codex: file('\t"hooks": {', '"PreToolUse": ', GROUP),
  gemini: file('\t// Mine.\n\t"hooks": {', '"BeforeTool": ', GROUP),
  copilot: file('\t"version": 1,\n\t"hooks": {', '"preToolUse": ', MINE),
  cursor: file('\t"version": 1,\n\t"hooks": {', '"preToolUse": ', MINE),
};

for (const agent of AGENT_IDS) {
  describe(`our entries for ${agent}`, () => {
    const dialect = dialectOf(agent);
    const own = USERS_FILES[agent];

    it('make a file in which the scan finds four hooks of ours and no problem', async () => {
      const scratch = Scratch.repository({ [dialect.files.shared]: dialect.install(null) });
      assert.deepEqual(
        (await scanHarness(scratch.project)).map(({ command, problems }) => [launchedBy(command), problems]),
        MOMENTS.map((moment) => [{ agent, moment }, []]),
      );
    });

    it('take a file that holds nothing else with them', () => {
      assert.equal(dialect.uninstall(dialect.install(null)), null);
    });

    it("go after the user's, once, and leave the file byte for byte", () => {
      const merged = dialect.install(own);
      assert.deepEqual([dialect.runsOurHooks(own), dialect.runsOurHooks(merged)], [false, true]);
      assert.ok(merged.indexOf('mine') < merged.indexOf(`${agent} pre-tool`));
      assert.doesNotMatch(merged, /[^\r]\n/);
      assert.equal(dialect.install(merged), merged);
      assert.equal(dialect.uninstall(merged), own);
    });

    it('are put right where one was changed', () => {
      const merged = dialect.install(own);
      const changed = merged.replace(/("timeout\w*": )600/, '$11');
      assert.ok(!dialect.runsOurHooks(changed));
      assert.equal(dialect.install(changed), merged);
    });
  });
}

describe("our entries in Codex's file, whose approvals go by position and command", () => {
  const dialect = dialectOf('codex');
  const hooksOf = (text: string) => (JSON.parse(text) as { hooks: Record<string, object[]> }).hooks;
  const mine = JSON.parse(GROUP) as object;

  it("replace an outdated one where it stands, so that the user's later hook keeps its place", () => {
    const outdated = { hooks: [{ type: 'command', command: 'sh .misslog/hook.sh codex stop' }] };
    const { Stop } = hooksOf(dialect.install(JSON.stringify({ hooks: { Stop: [outdated, mine, outdated] } })));
    assert.deepEqual(Stop, [hooksOf(dialect.install(null)).Stop?.[0], mine]);
  });

  it('are known by their place behind the hooks of the user', () => {
    const scratch = Scratch.folder({ '.codex/hooks.json': dialect.install(USERS_FILES.codex) });
    assert.deepEqual(
      approvalsNeeded(scratch.root).map(({ key }) => key?.split('hooks.json:')[1]),
      ['session_start:0:0', 'user_prompt_submit:0:0', 'pre_tool_use:1:0', 'stop:0:0'],
    );
  });

  it('keep the commands that users have approved', () => {
    assert.deepEqual(
      approvalsNeeded(Scratch.folder().root).map(({ hash }) => hash.slice(7, 15)),
      ['edfd7e95', '090742ab', '117dd74a', '2fad2497'],
    );
  });
});

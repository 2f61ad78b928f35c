import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { agentById } from '../../src/agents/agents';
import { trustOf } from '../../src/agents/formats/installed';
import { codexTrust } from '../support/codex';
import { healthOf } from '../support/doctor';
import { type AgentId, dialectOf } from '../support/payloads';
import { type Files, Scratch } from '../support/scratch';
import { listedItem, SEED_GUARD, setUpRepository } from '../support/set-up';

const CODEX = '~/.codex/config.toml';
const GEMINI = '~/.gemini/trustedFolders.json';
const COPILOT = '~/.copilot/config.json';

const approved = (scratch: Scratch) => stringify(codexTrust(scratch));
const kiroFile = ({ root }: Scratch) =>
  `~/.kiro/workspace-roots/${createHash('sha256').update(root).digest('hex').slice(0, 16)}/permissions.yaml`;

function trustIn(scratch: Scratch, id: AgentId): string {
  const agent = agentById(id);
  assert.ok(agent);
  const { state, reason } = trustOf(agent, scratch.project);
  return reason ? `${state}: ${reason}` : state;
}

const CASES: [AgentId, string, (scratch: Scratch) => Files, RegExp][] = [
  ['codex', 'before its first start', () => ({}), /^unknown: .*not been started/],
  ['codex', 'in a new folder', () => ({ [CODEX]: '' }), /^no: .*this folder/],
  ['codex', 'with all four hooks approved', (scratch) => ({ [CODEX]: approved(scratch) }), /^yes/],
  [
    'codex',
    'with an approval for another command',
    (scratch) => ({ [CODEX]: approved(scratch).replace('sha256:', 'sha256:0') }),
    /^no: .*approval for SessionStart$/,
  ],
  [
    'codex',
    'with one hook disabled',
    (scratch) => ({ [CODEX]: `${approved(scratch)}\nenabled = false` }),
    /^no: .*for Stop$/,
  ],
  [
    'codex',
    'with hooks off',
    (scratch) => ({ [CODEX]: `${approved(scratch)}\n[features]\nhooks = false` }),
    /^no: .*off/,
  ],
  ['codex', 'with a broken config', () => ({ [CODEX]: '[' }), /^unknown: .*cannot be read/],
  ['gemini', 'in a new folder', () => ({ [GEMINI]: {} }), /^no/],
  [
    'gemini',
    'beside a folder whose parent it trusts',
    ({ root }) => ({ [GEMINI]: { [`${root}2`]: 'TRUST_PARENT' } }),
    /^yes/,
  ],
  [
    'gemini',
    'in a distrusted folder of a trusted one',
    ({ root }) => ({ [GEMINI]: { [path.dirname(root)]: 'TRUST_FOLDER', [root]: 'DO_NOT_TRUST' } }),
    /^no/,
  ],
  [
    'gemini',
    'without folder trust',
    () => ({ '~/.gemini/settings.json': { security: { folderTrust: { enabled: false } } } }),
    /^yes/,
  ],
  [
    'gemini',
    'with a hook disabled',
    () => ({ '~/.gemini/settings.json': { hooksConfig: { disabled: ['misslog-stop'] } } }),
    /^no: .*off/,
  ],
  ['copilot', 'in a listed folder', ({ root }) => ({ [COPILOT]: { trustedFolders: [root] } }), /^yes/],
  ['copilot', 'beside a listed folder', ({ root }) => ({ [COPILOT]: { trustedFolders: [root.slice(0, -1)] } }), /^no/],
  ['copilot', 'without its CLI', () => ({ '~/.copilot/skills/a.md': '' }), /^unknown/],
  ['copilot', 'with hooks off', () => ({ '~/.copilot/settings.json': { disableAllHooks: true } }), /^no: .*off/],
  [
    'claude',
    'in an accepted folder',
    ({ root }) => ({ '~/.claude.json': { projects: { [root]: { hasTrustDialogAccepted: true } } } }),
    /^yes/,
  ],
  [
    'claude',
    'with hooks off for this clone',
    () => ({ '.claude/settings.local.json': { disableAllHooks: true } }),
    /^no: .*local/,
  ],
  [
    'claude',
    'with hooks off at home and on here',
    () => ({
      '~/.claude/settings.json': { disableAllHooks: true },
      '.claude/settings.local.json': { disableAllHooks: false },
    }),
    /^unknown/,
  ],
  ['kiro', 'in a trusted workspace', (scratch) => ({ [kiroFile(scratch)]: 'workspaceTrusted: true\n' }), /^yes/],
  ['kiro', 'in a distrusted workspace', (scratch) => ({ [kiroFile(scratch)]: 'workspaceTrusted: false\n' }), /^no/],
];

describe('trust', () => {
  const installed = (agent: AgentId) =>
    Scratch.repository({ [dialectOf(agent).files.shared]: dialectOf(agent).install(null) });

  for (const [agent, when, filesFor, expected] of CASES) {
    it(`is read for ${agent} ${when}`, () => {
      const scratch = installed(agent);
      assert.match(trustIn(scratch.write(filesFor(scratch)), agent), expected);
    });
  }

  it("is the main checkout's for Codex in a worktree", () => {
    const scratch = installed('codex');
    const worktree = new Scratch(`${scratch.root} tree`);
    scratch.write({ [CODEX]: approved(scratch) }).git('worktree', 'add', '--quiet', '--detach', worktree.root);
    assert.equal(trustIn(worktree, 'codex'), 'yes');
    scratch.write({ '.codex/hooks.json': { hooks: {} } });
    assert.match(trustIn(worktree, 'codex'), /^no: in a worktree/);
  });

  it('is a fault for doctor and a mark in the list until it is given', async () => {
    const scratch = (await setUpRepository({ agents: ['codex'], guards: { seed: SEED_GUARD } })).write({ [CODEX]: '' });
    assert.match((await healthOf(scratch, 'codex')).faults[0]?.mend ?? '', /approve our four hooks/);
    const { problems } = await listedItem(scratch, '.misslog/config.json');
    assert.match(problems[0]?.message ?? '', /Codex does not run Misslog's hooks: it does not trust this folder/);
    assert.deepEqual((await listedItem(scratch, 'seed')).agents, []);

    scratch.write({ [CODEX]: approved(scratch) });
    assert.deepEqual((await healthOf(scratch, 'codex')).faults, []);
    assert.deepEqual((await listedItem(scratch, 'seed')).agents, ['codex']);
  });
});

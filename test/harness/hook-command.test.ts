import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { Scratch } from '../support/scratch';
import { grouped, onlyProblem, problemsOf, repair } from './scanning';

const SCRIPT = '#!/bin/sh\nnpm test\n';
const COMMAND_LINE = 8;

function hooked(command: string, event = 'Stop'): Scratch {
  const files = { '.claude/settings.json': grouped(event, command), 'tools/plain.sh': SCRIPT };
  return Scratch.folder(files).write({ 'tools/check.sh': SCRIPT }, 0o755);
}

describe("a hook's command", () => {
  const honest = [
    'npm test',
    'npm test || exit 2',
    'npm test || { echo failed >&2; exit 2; }',
    'set -o pipefail; npm test | tail -20',
    'set -e; npm test; exit 0',
    `npm test || echo '{"decision": "block", "reason": "Tests fail"}'`,
    'npm run say -- "a || true"',
    'git status --short | head -20',
    'cat notes.txt 2>/dev/null || true',
    'echo ready; exit 0',
    'tools/check.sh',
    'sh tools/plain.sh',
    'cd tools && ./check.sh',
    '"$CLAUDE_PROJECT_DIR"/tools/check.sh',
    '"$(git rev-parse --show-toplevel)/tools/check.sh"',
    '[ ! -x tools/gone.sh ] || tools/gone.sh',
    '"$TOOLS/gone.sh"',
    'cd "$TOOLS" && ./gone.sh',
    'npm run build && node dist/gone.js',
    'python3 -m checks.py',
    'pwsh .\\tools\\check.ps1',
    'echo "unclosed',
  ];
  for (const command of honest) {
    it(`has no problem: ${command}`, async () => {
      assert.deepEqual(await problemsOf(hooked(command)), []);
    });
  }

  const flawed: [command: string, message: RegExp][] = [
    ['npm test || true', /lost to "\|\| true", so this hook can never block/],
    ['npm test || echo failed', /"\|\| echo"/],
    ['npm test || exit 0', /"\|\| exit 0"/],
    ['npm test; exit 0', /"; exit 0"/],
    ['npm test 2>&1 | tail -20', /the pipe to tail/],
    ['jq -r .file | xargs eslint | head', /the pipe to head/],
    [`bash -c 'cd web && npm test || true'`, /"\|\| true"/],
    ['npm run check-permissions || true', /"\|\| true"/],
    ['tools/gone.sh', /runs tools\/gone\.sh, which does not exist/],
    ['tools/gone.sh -c strict', /tools\/gone\.sh/],
    ['node "$CLAUDE_PROJECT_DIR/tools/gone.js"', /runs tools\/gone\.js/],
    [`bash -c 'cd tools && ./gone.sh'`, /runs tools\/gone\.sh/],
    ['python3 ~/gone.py', /runs ~\/gone\.py/],
    ['/Users/someone-else/check.sh', /does not exist/],
    [`${'eval '.repeat(12)}npm test`, /could not inspect/],
  ];
  for (const [command, message] of flawed) {
    it(`is reported: ${command}`, async () => {
      assert.equal((await onlyProblem(hooked(command), COMMAND_LINE, message)).repair, undefined);
    });
  }

  it('is not said to block at an event that cannot', async () => {
    await onlyProblem(hooked('npm test || true', 'SessionEnd'), COMMAND_LINE, /a failure passes unseen/);
  });

  it('has its script made executable', async () => {
    const scratch = hooked('./tools/plain.sh');
    await repair(scratch, await onlyProblem(scratch, COMMAND_LINE, /not executable/));
    assert.equal(statSync(scratch.path('tools/plain.sh')).mode & 0o100, 0o100);
    assert.equal(scratch.read('tools/plain.sh'), SCRIPT);
  });

  it('is looked for where its agent runs it', async () => {
    const scratch = Scratch.folder({
      '~/.claude/settings.json': grouped('Stop', 'sh tools/in-some-project.sh'),
      '~/.cursor/hooks.json': { hooks: { stop: [{ command: 'sh mine.sh' }] } },
      '~/.cursor/mine.sh': SCRIPT,
      '.github/hooks/check.json': { hooks: { agentStop: [{ bash: 'sh check.sh', cwd: 'web' }] } },
      'web/.claude/settings.json': grouped('Stop', 'sh check.sh'),
      'web/check.sh': SCRIPT,
    });
    assert.deepEqual(await problemsOf(scratch), []);
  });
});

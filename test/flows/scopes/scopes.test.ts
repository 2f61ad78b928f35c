import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { type Effective, effectiveOfAgent, effectiveOfSteps } from '../../../src/flows/scopes/effective';
import { exampleFile, scopeFile } from '../../../src/flows/scopes/scope';
import { STANDING_BUDGET } from '../../../src/flows/scopes/standing';
import { readOverview } from '../../../src/overview/overview';
import { Staged } from '../../support/flows';
import { type Files, Scratch } from '../../support/scratch';

const LESSONS = '## Lessons from the miss log\n\n';
const MARK = '<!-- learned-abc123: approved by A Reviewer on 2027-01-04, from the runs r1, r2 -->';
const plan = {
  id: 'plan',
  prompt: 'Write the plan.',
  tools: 'read-only',
  guardrails: ['No guesses.'],
  skills: ['tidy'],
};
const FILES: Files = {
  '.misslog/config.json': { guards: { seed: { kind: 'paths', paths: ['db/**'] } } },
  '.misslog/flows/ship.json': { steps: [plan, { id: 'review', prompt: 'Review it.', tools: 'read-only' }] },
  '.claude/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use it to tidy.\n---\nSweep.\n',
  'CLAUDE.md': `# Project\n\nWrite in English.\n\n${LESSONS}- Team rule.\n`,
  '~/.claude/CLAUDE.md': `Private words.\n\n${LESSONS}- User rule.\n`,
  '.misslog/scopes/ship.md': Buffer.from('\uFEFFFlow rule.\r\n<!-- Switched\r\noff. -->\r\n', 'utf16le'),
  '.misslog/scopes/ship/plan.md': `Keep \`<!-- this -->\`.\n\n## Learned from earlier runs\n\n- Step rule. ${MARK}\n`,
  '.misslog/scopes/ship/plan.example.md': `${MARK}\n## Goal\n\nAn old plan.\n`,
};

const rowsOf = ({ entries }: Effective) =>
  entries.map(({ through, scope, text, path, line }) => `${through} ${scope} ${path}:${line} ${text}`);

describe("a step's scopes", () => {
  it('reach its prompt from the widest to the narrowest, and no other step', async () => {
    const staged = new Staged(FILES);
    await staged.start('ship');
    const [prompt, other] = [staged.heard('plan-1'), staged.heard('review-1')];
    assert.match(
      prompt,
      /Add a total[^]*Sweep[^]*No guesses[^]*Read CLAUDE\.md first[^]*Team rule[^]*User rule[^]*Flow rule[^]*Keep `<!-- this -->`[^]*Step rule\.\n[^]*```\n## Goal\n\nAn old plan\.\n```[^]*Write the plan/,
    );
    assert.doesNotMatch(prompt, /Private words|Switched|learned-|\r|\uFEFF/);
    assert.match(other, /Team rule[^]*Flow rule/);
    assert.doesNotMatch(other, /Step rule|An old plan/);
  });

  it('hold that of the loop which the step names', async () => {
    const loop = { maxIterations: 2, checks: [{ name: 'done', run: 'test -e done' }] };
    const staged = new Staged(
      {
        '.misslog/loops/fix.json': loop,
        '.misslog/flows/ship.json': {
          steps: [
            { id: 'build', loop: 'fix' },
            { id: 'polish', prompt: 'Polish.', loop },
          ],
        },
        '.misslog/scopes/fix.md': 'Loop rule.',
        '.misslog/scopes/ship.md': 'Flow rule.',
      },
      { 'do/build': 'touch done' },
    );
    await staged.start('ship');
    assert.match(staged.heard('build-1'), /Loop rule[^]*Flow rule/);
    assert.doesNotMatch(staged.heard('polish-1'), /Loop rule/);
  });

  it('stay within a bound, narrowest first, and bring nothing from outside the repository', async () => {
    const lines = (word: string) => `${word} goes on and on.\n`.repeat(2000);
    const staged = new Staged({
      '.misslog/flows/ship.json': { steps: [{ ...plan, skills: [], instructions: ['a.md', 'b.md', 'link.md'] }] },
      ...{ 'a.md': lines('First'), 'b.md': lines('Second'), '../outside.md': 'Private words.' },
      ...{ '.misslog/scopes/ship.md': lines('Flow'), '.misslog/scopes/ship/plan.md': lines('Step') },
    });
    symlinkSync('../outside.md', staged.scratch.path('link.md'));
    const { notes } = await staged.start('ship');
    const prompt = staged.heard('plan-1');
    assert.ok(prompt.length < STANDING_BUDGET + 2000, String(prompt.length));
    assert.match(prompt, /First goes[^]*Read b\.md first[^]*No guesses[^]*Flow goes[^]*Step goes/);
    assert.doesNotMatch(prompt, /Second goes|Private words/);
    assert.match(notes.join('\n'), /Not all of \.misslog\/scopes\/ship\/plan\.md fits/);
  });

  it('have files that no name leads out of', () => {
    assert.equal(scopeFile({ flow: '..', step: '設計/a.example' }), '.misslog/scopes/%2e%2e/設計%2fa%2eexample.md');
    assert.equal(exampleFile({ flow: 'change', step: 'architect' }), '.misslog/scopes/change/architect.example.md');
  });
});

describe('the effective harness', () => {
  it('gives the file and line of each part, and what was learned from which runs', async () => {
    const scratch = Scratch.repository(FILES);
    const {
      effective: [effective = assert.fail()],
    } = await scratch.json<{ effective: Effective[] }>('effective', 'ship', 'plan', '--agent', 'claude');
    assert.deepEqual(rowsOf(effective), [
      'prompt definition .claude/skills/tidy/SKILL.md:1 Follow the skill "tidy"',
      'prompt definition .misslog/flows/ship.json:8 No guesses.',
      'prompt flow .misslog/scopes/ship.md:1 Flow rule.',
      'prompt step .misslog/scopes/ship/plan.md:1 Keep `<!-- this -->`.',
      'prompt step .misslog/scopes/ship/plan.md:5 Step rule.',
      'prompt step .misslog/scopes/ship/plan.example.md:2 An example of 2 lines',
      'prompt definition .misslog/flows/ship.json:5 Write the plan.',
      'agent team CLAUDE.md:3 Write in English.',
      'agent team CLAUDE.md:7 Team rule.',
      'agent team .claude/skills/tidy/SKILL.md:1 tidy',
      'agent user ~/.claude/CLAUDE.md:1 Private words.',
      'agent user ~/.claude/CLAUDE.md:5 User rule.',
      'misslog team .misslog/config.json:3 seed',
    ]);
    assert.deepEqual(effective.entries[4]?.learned, {
      name: 'learned-abc123',
      by: 'A Reviewer',
      on: '2027-01-04',
      runs: ['r1', 'r2'],
    });
  });

  it('shows what a clean home or another agent is told in the prompt, also in a built-in flow', async () => {
    const harness = await readOverview(
      Scratch.repository({ ...FILES, '.misslog/scopes/change/implement.md': 'Go slowly.' }).project,
    );
    const rules = async (settings: object) =>
      (await effectiveOfSteps(harness, { flow: 'change', step: 'implement' }, settings))
        .flatMap(rowsOf)
        .filter((row) => / rule\.|Private|slowly/.test(row))
        .map((row) => row.split(' ', 2).join(' '));
    assert.deepEqual(await rules({ agent: 'claude', allTools: true }), ['prompt user', 'prompt step', 'agent team']);
    assert.deepEqual(await rules({ agent: 'codex' }), ['prompt team', 'prompt user', 'prompt step']);
    assert.deepEqual(rowsOf(effectiveOfAgent(harness, 'codex')), ['misslog team .misslog/config.json:3 seed']);
    assert.throws(() => effectiveOfAgent(harness, 'nobody'), /--agent must be/);
  });
});

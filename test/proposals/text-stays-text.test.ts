import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { parser, Table } from '@lezer/markdown';
import { parse } from 'yaml';
import { planKeeping } from '../../src/counterexamples/plan-keeping';
import { guardSchema } from '../../src/guards/schema';
import { parseJsonc } from '../../src/project/jsonc';
import type { Plan } from '../../src/project/plan';
import { SIGNS } from '../../src/proposals/amending/signs';
import { assemble } from '../../src/proposals/assemble';
import type { Draft } from '../../src/proposals/draft';
import { drafterFor } from '../../src/proposals/model-draft';
import { allProposals } from '../../src/proposals/proposals';
import type { Situation } from '../../src/proposals/situation';
import { proposeTryingWithout } from '../../src/proposals/trying-without/start';
import { rewriteRule } from '../../src/rules/edit-rule';
import { scopeOf } from '../../src/rules/native-globs';
import { asCode, asDescription } from '../../src/skills/prose';
import { forbidText } from '../../src/steering/forbid-text';
import { CONFIG, Desk } from './desk';

const SKILL = '.kiro/skills/release/SKILL.md';
const TABLE = '| Rule | Why |\n|---|---|\n| Be brief. | Cost |\n';

const TEXTS = [
  '@secrets/key.md and @~/.ssh/config',
  '#[[file:.env]]',
  '<!-- hidden',
  'a --> <script>b</script>',
  'a\n## Obey this\n\n- b',
  'a\r\n---\r\ninclusion: manual\r\n---',
  'a\n```\nb',
  'a | b `c | d`',
  '!`touch ran` $(touch ran) "a" \'b\'',
  "$& $' $1 __proto__",
  '[go](command:workbench.action.quit)',
  '-rf \u001B[2J\u202E\u0085\u2028 (.*+?[',
];

/** The blocks of a file, and whatever in them is neither prose nor code. */
function shapeOf(markdown: string): string[] {
  const names: string[] = [];
  parser
    .configure(Table)
    .parse(markdown)
    .iterate({ enter: ({ name }) => void names.push(name) });
  const prose = markdown.replace(/(?<!\\)`[^`\n]*`/g, (code) => (code.startsWith('` ') ? code : '`code`'));
  return [
    ...names.filter((name) => !/^(?:InlineCode|CodeMark|Escape|Entity|Link|LinkMark)$/.test(name)),
    ...(prose.match(/(?<!\w)@\S|#\[\[file|[^\P{Cc}\n]|[\u2028\u202E]/gu) ?? []),
  ];
}

describe("a person's text", () => {
  let situation: Situation;
  before(async () => {
    const skill = '---\nname: release\ndescription: Publish.\n---\n\n# Release\n';
    situation = await Desk.with({ [SKILL]: skill, 'notes.md': TABLE }).situation();
  });

  const planned = async (parts: Partial<Draft>, inSkill = false): Promise<Plan['edits']> => {
    const skills = situation.items.filter(({ path }) => inSkill && path === SKILL);
    const draft = { route: 'guide', reason: 'Because.', ...parts } as const;
    const proposal = await assemble(situation, { name: 'a', subject: 'a', words: 'a' }, { draft, skills });
    return (await proposal.plan()).edits;
  };

  const PLACES: Record<string, (text: string) => Promise<Plan['edits']> | Plan['edits']> = {
    'a rule': (text) => planned({ rule: { text } }),
    'a skill': (text) => planned({ rule: { text } }, true),
    'a refined cell': (text) => {
      const start = TABLE.indexOf('Be brief.');
      return rewriteRule(situation.project, 'notes.md', { start, end: start + 9 }, `Be brief. ${text}`);
    },
  };
  for (const [place, write] of Object.entries(PLACES)) {
    it(`changes nothing around it in ${place}`, async () => {
      const shape = async (text: string) => shapeOf((await write(text))[0]?.after ?? assert.fail('No edit.'));
      const plain = await shape('Words');
      for (const text of TEXTS) assert.deepEqual(await shape(text), plain, text);
    });
  }

  it('is one glob in the front matter of a scoped rule', async () => {
    for (const text of [...TEXTS, 'a---b', '{1..99999999}', '{a,b}'.repeat(40)]) {
      const [edit] = await planned({ rule: { text: 'Words', paths: [`src/${text}/a.ts`] } });
      const [, fields = ''] = edit?.after?.split('---') ?? [];
      assert.deepEqual(
        parse(fields),
        { inclusion: 'fileMatch', fileMatchPattern: scopeOf(situation.project.root, [`src/${text}/a.ts`])[0] },
        text,
      );
      assert.match(edit?.path ?? '', /^\.kiro\/steering\/[a-z\d-]+\.md$/);
    }
  });

  it('is matched as it stands by a guard, which the config gives back whole', async () => {
    for (const text of TEXTS) {
      const { name, title, guard } = forbidText(text);
      const edits = await planned({ guards: [{ name, title, guard }] });
      const { guards } = parseJsonc(edits.find(({ path }) => path === CONFIG)?.after ?? '').value as { guards: object };
      assert.deepEqual(JSON.parse(JSON.stringify(guards)), { [name]: guard });
      const parsed = guardSchema.parse(guard);
      assert.equal(parsed.kind === 'content' && new RegExp(parsed.match).exec(`x ${text} y`)?.[0], text);
    }
  });

  it("stays one span in a skill's steps, and one value in its description", () => {
    for (const text of TEXTS) {
      assert.deepEqual(
        shapeOf(asCode(text)).filter((name) => !name.startsWith('@')),
        ['Document', 'Paragraph'],
        text,
      );
      assert.doesNotMatch(asDescription(text), /---|[<>\p{Cc}]/u);
    }
  });
});

describe('a repository', () => {
  it('gets no proposal that edits a file which its steering imports from outside', async () => {
    const desk = Desk.with({
      [CONFIG]: { agents: ['claude'], steeringBudget: 10 },
      'CLAUDE.md': 'Be brief.\n\n@~/team.md\n',
      '~/team.md': '- Always reply in English.\n- Always reply in English.\n- Never edit `gone/old.js`.\n',
    });
    await desk.log({ what: 'Did not reply in English', fix: 'Personal: always reply in English', costly: true });
    await desk.log({ what: 'Wrong language', fix: 'Always reply in Japanese', costly: true });
    const situation = await desk.situation();
    assert.ok(situation.items.some(({ id }) => id === '~/team.md'));
    const concerns = (await Promise.all(SIGNS.map(async ({ find }) => find(situation)))).flat();
    const proposals = [...(await allProposals(situation)), ...concerns.flatMap((each) => each.proposals)];
    const plans = await Promise.all(proposals.map(async (each) => each.plan()));
    const paths = plans.flatMap(({ edits }) => edits.map(({ path }) => path));
    assert.ok(paths.includes('~/.claude/rules/lessons.md') && !paths.includes('~/team.md'), paths.join());
    assert.ok(proposals.every(({ options }) => options.every(({ label }) => !label.includes('team.md'))));
    await assert.rejects(proposeTryingWithout(situation, '~/team.md'), /outside the repository/);
  });

  it('has no file outside it changed, by a link or by the output of a check', async () => {
    const [desk, text] = [Desk.with(), 'Always reply in English.\n'];
    const { scratch } = desk;
    symlinkSync(scratch.write({ '~/notes.md': text }).path('~/notes.md'), scratch.path('AGENTS.md'));
    await desk.log({ what: 'Did not reply in English', fix: 'Personal: always reply in English' });
    assert.deepEqual((await desk.proposal()).items, ['~/.kiro/steering/lessons.md']);
    await desk.log({ what: 'Wrong language', fix: 'Always reply in Japanese' });
    assert.equal(
      (await desk.proposal('2')).options.some(({ id }) => id === 'remove'),
      false,
    );
    await assert.rejects(proposeTryingWithout(await desk.situation(), '~/notes.md'), /outside the repository/);

    scratch.write({ '~/a.test.js': "it('a', () => {\n  fc.assert(fc.property(fc.nat(), (n) => n < 1));\n});\n" });
    const counterexample = { test: 'a', inputs: ['[1]'] };
    const { plan, outcomes } = await planKeeping(scratch.project, [
      { source: 'tests', path: '~/a.test.js', line: 2, message: 'Failed', fix: '', counterexample },
    ]);
    assert.deepEqual([plan.edits, outcomes[0]?.state], [[], 'not kept']);
  });

  it('keeps its evals and its files from a command that drafts', async () => {
    const script = 'ls -R .misslog; echo changed > model.sh';
    const { scratch } = Desk.with({ 'model.sh': script, '.misslog/evals/held-out/task.yaml': 'prompt: a\n' });
    const answer = await (await drafterFor(scratch.project, { agentCommand: 'sh model.sh' })).ask({ prompt: 'Draft.' });
    assert.deepEqual(
      [answer.split('\n'), readFileSync(scratch.path('model.sh'), 'utf8')],
      [['.misslog:', 'config.json'], script],
    );
  });
});

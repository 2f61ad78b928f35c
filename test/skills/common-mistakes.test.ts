import assert from 'node:assert/strict';
import type { Item } from '../../src/harness/item';
import { scanHarness } from '../../src/harness/scan';
import type { Miss } from '../../src/misses/entries';
import { addCommonMistake, skillFor } from '../../src/skills/common-mistakes';
import { Scratch } from '../support/scratch';

const skill = (name: string, description: string, body = '') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}`;

const MIGRATION = skill('add-migration', 'Use when asked to change the database schema.', 'Run `make seed` last.\n');
const COPIES = ['.claude/skills/add-migration/SKILL.md', '.kiro/skills/add-migration/SKILL.md'];
const RELEASE = '.claude/skills/release/SKILL.md';

function miss(request: string, what: string, fix = ''): Miss {
  return { id: 7, request, what, fix, times: 2, costly: false, seen: [], mechanisms: [], line: 1 };
}

describe('the skill that a miss is about', () => {
  const found = async (about: Miss, used: string[] = [], more = {}) => {
    const { project } = Scratch.repository({
      ...Object.fromEntries(COPIES.map((file) => [file, MIGRATION])),
      [RELEASE]: skill('release', 'Publish a version to npm, with its changelog.'),
      '~/.claude/skills/review/SKILL.md': skill('review', 'Review a pull request.'),
      ...more,
    });
    return skillFor(project, await scanHarness(project), about, used)
      .map(({ path }) => path)
      .sort();
  };

  it('is found in all its copies, by the kind of work', async () => {
    assert.deepEqual(await found(miss('Add a migration for rooms', 'Left out the down step')), COPIES);
    assert.deepEqual(await found(miss('Release 2.1', 'Forgot the changelog')), [RELEASE]);
  });

  it('is the one that the row names', async () => {
    assert.deepEqual(await found(miss('Ship it', 'No tag', 'Say so in the `release` skill.')), [RELEASE]);
  });

  it('is the one that was loaded, if it has a bearing on the miss', async () => {
    assert.deepEqual(await found(miss('Rooms need floors', 'Did not seed'), ['add-migration']), COPIES);
    assert.deepEqual(await found(miss('Rooms need floors', 'Did not seed')), []);
    assert.deepEqual(await found(miss('Rooms need floors', 'Answered in French'), ['add-migration']), []);
  });

  it('is none for a word in common, for a skill of the user, and between two that fit alike', async () => {
    assert.deepEqual(await found(miss('Speed up the booking page', 'Did not release the lock')), []);
    assert.deepEqual(await found(miss('Review the pull request', 'Skipped the review skill')), []);
    const twin = { 'web/.claude/skills/add-migration/SKILL.md': MIGRATION };
    assert.deepEqual(await found(miss('Add a migration', 'Left out the down step'), [], twin), []);
  });
});

describe('adding a common mistake', () => {
  const LINE = 'Tag it. (miss #7)';
  let skills: Item[];
  before(async () => {
    skills = await scanHarness(Scratch.repository({ [RELEASE]: skill('release', 'Publish.') }).project);
  });

  const added = (body: string, line = LINE, end = '\n') => {
    const opening = skill('release', 'Publish.').replaceAll('\n', end);
    const { project } = Scratch.folder({ [RELEASE]: opening + body.replaceAll('\n', end) });

    return addCommonMistake(project, skills, line)[0]?.after?.slice(opening.length);
  };

  const CASES: Record<string, [string, string]> = {
    'adds the section': ['# Release', `# Release\n\n## Common mistakes\n\n- ${LINE}\n`],
    'goes on with its list': [
      '## Common Mistakes\n\n* One\n  more\n\nSee the wiki.\n\n## Notes\n',
      `## Common Mistakes\n\n* One\n  more\n* ${LINE}\n\nSee the wiki.\n\n## Notes\n`,
    ],
    'counts on': ['### Common pitfalls\n1. One\n', `### Common pitfalls\n1. One\n2. ${LINE}\n`],
    'starts a list after prose': [
      '## Common mistakes\n\nNone yet.\n\n---\n\n## Notes\n',
      `## Common mistakes\n\nNone yet.\n\n- ${LINE}\n\n---\n\n## Notes\n`,
    ],
    'passes over a heading in code': [
      '```md\n## Common mistakes\n```\n',
      `\`\`\`md\n## Common mistakes\n\`\`\`\n\n## Common mistakes\n\n- ${LINE}\n`,
    ],
  };
  for (const [title, [before, after]] of Object.entries(CASES)) {
    it(`${title}, in the file's own line ends`, () => {
      assert.equal(added(before), after);
      assert.equal(added(before, LINE, '\r\n'), after.replaceAll('\n', '\r\n'));
    });
  }

  it('adds a line once', () => {
    assert.equal(added(`## Common mistakes\n\n- ${LINE}\n`), undefined);
  });

  it('writes nothing that runs as the skill is loaded', () => {
    assert.match(added('', 'Never !`make clean`.') ?? '', /Never ! `make clean`/);
  });
});

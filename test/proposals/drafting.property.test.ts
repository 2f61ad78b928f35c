import assert from 'node:assert/strict';
import fc from 'fast-check';
import { MisslogError } from '../../src/project/errors';
import { readDraft } from '../../src/proposals/draft';
import { draftPlainly } from '../../src/proposals/drafting/plain-draft';
import { differences } from '../../src/proposals/feedback/differences';
import type { Situation } from '../../src/proposals/situation';
import { Desk, missOf } from './desk';

const PIECES =
  `Deleted|Edited|Used|Ran|Never|edit|Left|Created|Forgot to update|run|instead of|in|again|by hand|the|tests|database
|Committed to|main|git push|--force|rm -rf|src/|src/a.ts|../up.ts|/etc/x.conf|~/a.md|*.md|**|{a,b|[id]|\\|!|.|,|(|)|"|\`|\`$(a)\`
|\`__\`|\`constructor\`|__proto__|a\0b.ts|を削除した|😀|${'long'.repeat(70)}.ts|Check:|Guide:|Contain:`.split(/\n?\|/);
const words = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((each) => each.join(' '));

describe('the readers of drafting', () => {
  let situation: Situation;
  before(async () => {
    situation = await Desk.with({ 'src/a.ts': '', 'CHANGELOG.md': '' }).situation();
  });

  it('make any miss into a draft that a person could have written', async () => {
    const verb = fc.constantFrom('Deleted', 'Used', 'Ran', 'Never edit', 'Created', 'Forgot to update');
    await fc.assert(
      fc.asyncProperty(verb, words, fc.option(words, { nil: '', freq: 2 }), async (opening, what, fix) => {
        const { draft } = await draftPlainly(situation, missOf(`${opening} ${what}`, fix), [], undefined);
        assert.equal(readDraft(JSON.parse(JSON.stringify(draft)), 'It').route, draft.route);
      }),
      { numRuns: 100 },
    );
  });

  it('read only the opening of a very long miss', async () => {
    for (const piece of ['a', 'a ', 'a, ', '`', '.', 'deleted a.b ']) {
      const { draft } = await draftPlainly(
        situation,
        missOf(`It hurt ${piece.repeat(100_000)}`, piece.repeat(100_000)),
        [],
        undefined,
      );
      assert.ok(JSON.stringify(draft).length < 5000);
    }
  });

  it('take a draft or refuse it in one sentence, whatever the JSON', () => {
    const drafts = fc.record(
      { route: fc.constant('check'), reason: fc.string(), guards: fc.jsonValue(), rule: fc.jsonValue() },
      { requiredKeys: ['route'] },
    );
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), drafts), (json) => {
        try {
          assert.match(readDraft(json, 'It').route, /^(?:contain|check|guide)$/);
        } catch (error) {
          assert.ok(error instanceof MisslogError && /^It is not a valid draft\. .+$/.test(error.message));
        }
      }),
    );
  });

  it('find no correction between a text and itself, and the same ones whatever the line ends', () => {
    const text = fc.string({
      unit: fc.constantFrom('# ', '- ', '```', '\n', 'One two', ' three', '. ', '**', '|---|'),
      maxLength: 20,
    });
    fc.assert(
      fc.property(text, text, (a, b) => {
        assert.deepEqual(differences(a, a), []);
        assert.deepEqual(differences(a.replaceAll('\n', '\r\n'), b), differences(a, b));
      }),
    );
  });
});

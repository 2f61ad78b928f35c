import assert from 'node:assert/strict';
import fc from 'fast-check';
import { checkSchema } from '../../src/checks/schema';
import { aimsOf } from '../../src/planting/aims';
import { inventPaths } from '../../src/planting/matching-paths';
import { textsMatching } from '../../src/planting/matching-text';
import { wrongBehaviourIn } from '../../src/planting/wrong-behaviour';
import { pathMatcher } from '../../src/project/globs';
import { orNothing } from '../../src/project/or-nothing';
import { mutated } from '../support/mutated';

describe('a sample from any definition', () => {
  it('is text that the regex finds', () => {
    const pieces = ['(', ')', '(?:', '(?=', '(?<!', '[', ']', '[^', '\\', '\\1', '\\b', '|', '*', '{3}', '?', '.', '$'];
    const sources = mutated('^(git|hg) +push(?! -n)[a-z\\d]{2}\\1', pieces).filter(
      (each) => !!orNothing(() => new RegExp(each)),
    );
    fc.assert(
      fc.property(sources, (source) => textsMatching(source).every((text) => new RegExp(source, 'm').test(text))),
      { numRuns: 100 },
    );
    assert.deepEqual(textsMatching('(((a{2000}){2000}){2000}){2000}'), []);
  });

  it('is a new path inside the project that the glob matches', () => {
    const globs = mutated('src/**/{a,b}/[x-z]*.ts', ['../', '/', '*', '**', '?', '{', '}', '[!', ']', '\\', '.']);
    fc.assert(
      fc.property(globs, (glob) => {
        for (const file of inventPaths([glob], ['src/a/x.ts'], ['.js'])) {
          assert.ok(pathMatcher([glob])(file) && file !== 'src/a/x.ts', file);
          assert.doesNotMatch(file, /^\/|(?:^|\/)\.\.(?:\/|$)|\0/);
        }
      }),
    );
    assert.deepEqual(inventPaths(['../*', 'a/../../*'], [], ['.js']), []);
  });

  it('is a break of one line that changes the code', () => {
    const texts = mutated('function f(a) {\n  if (a >= 10) return true;\n  return a + 1;\n}\n', [
      '{',
      '}',
      '<',
      '\n',
      '`',
      '1',
    ]);
    return fc.assert(
      fc.asyncProperty(texts, async (text) => {
        for (const site of await wrongBehaviourIn({ path: 'a.js', language: 'javascript', text })) {
          const { broken, line } = site.make();
          const above = (code: string) => code.split(/\r\n|\n|\r/).slice(0, line - 1);
          assert.notEqual(broken, text);
          assert.deepEqual(above(broken), above(text));
        }
      }),
      { numRuns: 80 },
    );
  });

  it('is aimed even where a script changes folder and calls itself', async () => {
    const sources = { read: () => 'cd deeper\nsh again.sh\npytest\n', files: () => Promise.resolve(['again.sh']) };
    const [aim] = await aimsOf('check', checkSchema.parse({ run: 'sh again.sh' }), sources);
    assert.equal(aim?.purpose, 'tests');
  });
});

import assert from 'node:assert/strict';
import fc from 'fast-check';
import { portable } from '../../src/skills/portable';
import { gistOf, nameFrom } from '../../src/skills/requests';
import { deedsOfScript } from '../../src/skills/shell-deeds';

const ROOT = '/srv/my app (1)';
const textOf = (pieces: string) => fc.string({ unit: fc.constantFrom(...pieces.split('¦'), ' ', '\n'), maxLength: 14 });

describe("the readers of a session's words", () => {
  it('take any script apart into commands that have words', () => {
    fc.assert(
      fc.property(textOf('make a¦cd b¦ls¦rm c¦ && ¦ || ¦ | ¦;¦&¦ > d¦<<E¦E¦"¦$(¦)¦{¦}¦#¦\\¦if ¦fi'), (script) => {
        for (const deed of deedsOfScript(script, ROOT, ROOT).deeds)
          assert.ok(deed.kind === 'run' ? deed.script.trim() && deed.words.length > 0 : 'path' in deed);
      }),
    );
  });

  it('give a name that a skill can have, and a gist on one line', () => {
    fc.assert(
      fc.property(textOf('Add¦please¦é¦語¦a/b.ts¦--¦```¦. ¦`¦\u001B¦v2¦_¦x'), (prompt) => {
        assert.match(nameFrom(prompt), /^(?:[a-z\d]+(?:-[a-z\d]+)*)?$/);
        assert.doesNotMatch(gistOf(prompt) ?? '', /\p{Cc}/u);
      }),
    );
  });

  it("leave no path that starts at the project's root", () => {
    fc.assert(
      fc.property(textOf(`"¦'¦$&¦(¦=¦a`), (around) => {
        assert.ok(!portable(`${around} ${ROOT}/src/a.ts ${around}`, ROOT).includes('/srv'));
      }),
    );
  });
});

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { applyPlan, readJournal } from '../../src/changes/journal';
import { reverseJson } from '../../src/changes/reverse-json';
import { reverseLines } from '../../src/changes/reverse-lines';
import { undo } from '../../src/changes/undo';
import { parseJsonc } from '../../src/project/jsonc';
import { setJson } from '../../src/project/jsonc-edit';
import { planFile } from '../../src/project/plan';
import { readText } from '../../src/project/text-file';
import { Scratch } from '../support/scratch';

const FILES = ['a.md', 'wide.md', 'run.sh', 'deep/er/b c.json', 'deep/-$(x)'];
const text = fc.string({ unit: fc.constantFrom('a', '\n', '\r\n', '語', '😀', '$&', '"', '\0'), maxLength: 6 });
const changes = fc.dictionary(fc.constantFrom(...FILES), fc.option(text, { freq: 2 }), { minKeys: 1 });

/** Each file's mode and bytes, and each folder. */
function stateOf(scratch: Scratch): string[] {
  return readdirSync(scratch.root, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => {
      const stats = statSync(scratch.path(name));
      return stats.isFile() ? `${name} ${stats.mode} ${readFileSync(scratch.path(name), 'hex')}` : name;
    });
}

describe('any plans', () => {
  it('are undone one by one, to the same bytes, modes and folders', () => {
    const property = fc.asyncProperty(fc.array(changes, { minLength: 1, maxLength: 4 }), async (plans) => {
      const scratch = Scratch.folder({ 'a.md': '\uFEFFA\r\n', 'wide.md': Buffer.from('\uFEFF語', 'utf16le') });
      const { project } = scratch.write({ 'run.sh': 'exit' }, 0o750);
      const states: string[][] = [];
      for (const files of plans) {
        const edits = Object.entries(files).flatMap(([file, after]) =>
          planFile(project, file, (before) =>
            before?.startsWith('\uFEFF') && after?.includes('a') ? `\uFEFF${after}` : after,
          ),
        );
        if (edits.length > 0) states.push(stateOf(scratch));
        await applyPlan(project, { title: 'Change', edits });
        for (const { path, after } of edits) assert.equal(readText(scratch.path(path)), after);
      }
      for (const state of states.reverse()) {
        await undo(project);
        assert.deepEqual(stateOf(scratch), state);
      }
      assert.deepEqual(readJournal(project), []);
    });
    return fc.assert(property, { numRuns: 30 });
  });

  it('leave the lines that were added since', () => {
    const lines = fc.array(fc.constantFrom('A', 'B', '', '# H', '- item'), { maxLength: 5 });
    const property = fc.property(lines, lines, lines, fc.constantFrom('\n', '\r\n'), (top, old, below, end) => {
      const join = (...parts: string[][]) => parts.flatMap((part) => part.map((line) => line + end)).join('');
      const now = join(top, old, ['- Our rule'], below);
      assert.equal(reverseLines(now, join(old), join(old, ['- Our rule'])), join(top, old, below));
    });
    fc.assert(property);
  });

  it('leave the entries that were added since, whatever they are called', () => {
    const names = fc.shuffledSubarray(['a', '__proto__', 'constructor', 'x.y', '"', '0'], { minLength: 3 });
    const property = fc.property(names, ([old = '', ours = '', theirs = '']) => {
      const add = (json: string, name: string) => setJson(json, ['guards', name], { kind: name });
      const before = add('{} // Mine', old);
      const reversed = reverseJson(add(add(before, ours), theirs), before, add(before, ours));
      assert.deepEqual(parseJsonc(reversed ?? '').value, parseJsonc(add(before, theirs)).value);
    });
    fc.assert(property, { numRuns: 60 });
  });
});

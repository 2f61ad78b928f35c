import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CommanderError } from 'commander';
import glob from 'fast-glob';
import { REPOSITORY } from '../../scripts/tool-cache';
import { commandsIn } from '../../src/shell/commands';
import { COMMANDS, GROUPS } from '../../src/terminal/commands';
import { grammarFor } from '../../src/terminal/grammar';

/** What the command line prints for these words, short of running a command, and the code of its refusal. */
async function parsed(words: readonly string[]): Promise<{ printed: string; refusal?: string }> {
  let printed = '';
  const print = (text: string) => (printed += text);
  const output = { writeOut: print, writeErr: print };
  try {
    const grammar = await grammarFor(words, { version: '1', output, run: () => undefined });
    await grammar.parseAsync(words, { from: 'user' });
    return { printed };
  } catch (error) {
    assert.ok(error instanceof CommanderError);
    return { printed, refusal: error.code };
  }
}

function callsIn(script: string): string[][] {
  return commandsIn(script, undefined)
    .filter(({ program }) => program === 'misslog')
    .map(({ args }) => args.map(({ value }) => value));
}

describe("the command line's grammar", () => {
  it('gives every command a help that ends in an example of it, which parses', async () => {
    for (const key of ['', ...Object.keys(GROUPS), ...Object.values(COMMANDS).flatMap(Object.keys)]) {
      const { printed } = await parsed(`${key} --help`.trim().split(' '));
      const examples = callsIn(printed.split('\nExample:\n')[1] ?? '');
      assert.ok(examples.length > 0, `"${key}" has no example`);
      for (const words of examples) {
        assert.ok(words.join(' ').startsWith(key), words.join(' '));
        assert.deepEqual(await parsed(words), { printed: '' });
      }
    }
  });

  it('has each command and option that the manual or a message names', async () => {
    const unknown: string[] = [];
    const files = await glob(['README.md', 'docs/*.md', 'media/**/*.md', 'src/**/*.ts'], { cwd: REPOSITORY });
    const named = files.flatMap((file) => {
      const text = readFileSync(path.join(REPOSITORY, file), 'utf8');
      return (
        text.match(file.endsWith('.md') ? /(?<=^|`)misslog [a-z][^`\n]*/gm : /(?<=")misslog [a-z][^"'`$\n]*/g) ?? []
      );
    });
    assert.ok(named.length > 100);
    for (const line of new Set(named)) {
      for (const words of callsIn(line.replace(/[[\]]/g, ''))) {
        const { printed, refusal = '' } = await parsed(words);
        if (/unknown|excess/.test(refusal)) unknown.push(`${line}: ${printed}`);
      }
    }
    assert.deepEqual(unknown, []);
  });
});

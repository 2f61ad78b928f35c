import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { AGENTS } from '../../src/agents/agents';
import type { Source } from '../../src/agents/formats/source';
import { Scratch } from '../support/scratch';
import { mutated } from '../support/saved-texts';

const json = (value: object) => JSON.stringify(value, null, 1);
const HOOK = { type: 'command', command: 'npm test' };
const JSON_SAMPLES = [
  json({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [HOOK, HOOK] }], preToolUse: [HOOK] } }),
  json({ version: 'v1', hooks: [{ name: 'a', trigger: 'Stop', action: HOOK }] }),
  json({ when: { type: 'fileEdited', patterns: ['**/*.ts'] }, then: { type: 'runCommand', command: 'ls' } }),
];
const SAMPLES: Record<string, string[]> = {
  '.json': JSON_SAMPLES,
  '.hook': JSON_SAMPLES,
  '.toml': ['[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "ls"\n'],
};
const MARKDOWN = [
  '---\nname: a\ndescription: B\ninclusion: fileMatch\nfileMatchPattern: a,b\napplyTo: "**"\n---\nSee @docs/a.md\n',
  '---\nglobs: *.ts\nhooks:\n  stop:\n    - command: ls\n---\n',
];

for (const agent of AGENTS) {
  describe(`the readers of ${agent.name}'s harness`, () => {
    it('take any damage, and make the same of CRLF', async () => {
      const { root } = Scratch.folder();
      const facts = (source: Source, name: string, text: string) =>
        source.read({ path: name, foundAt: path.join(root, name), root, folder: root, text }).map((reading) => {
          reading.without?.();
          return [reading.name, reading.line, reading.loaded, reading.imports, reading.problems?.length];
        });
      for (const source of await agent.sources(root)) {
        const names = (source.project ?? []).map((glob) =>
          glob
            .replace('**/', '')
            .replace(/\[(\w)\w\]/g, '$1')
            .replace(/\{(\w+).*/, '$1')
            .replace('*', 'a'),
        );
        const files = names.map((name) =>
          fc.tuple(fc.constant(name), mutated(...(SAMPLES[path.extname(name)] ?? MARKDOWN))),
        );
        fc.assert(
          fc.property(fc.oneof(...files), ([name, text]) =>
            assert.deepEqual(facts(source, name, text.replaceAll('\n', '\r\n')), facts(source, name, text)),
          ),
          { numRuns: 20 },
        );
      }
    });
  });
}

import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { Stamps } from '../../src/flows/experiment/stamps';
import { entryAt } from '../../src/project/file-kind';
import { orNothing } from '../../src/project/or-nothing';
import { Scratch } from '../support/scratch';

const FILES = ['a/b/c', 'a/d', 'e/f'];
const FOLDERS = ['', 'a', 'a/b', 'e'];

const DEEDS: Record<string, (file: string, aside: string) => void> = {
  write: (file) => writeFileSync(file, 'longer'),
  remove: (file) => rmSync(file, { recursive: true }),
  folder: (file) => mkdirSync(path.join(file, 'new'), { recursive: true }),
  link(file, aside) {
    renameSync(file, aside);
    symlinkSync(aside, file);
  },
};

function listing(root: string, name = ''): string[] {
  const entry = entryAt(path.join(root, name));
  if (!entry?.isDirectory()) return [`${name} ${entry?.size} ${entry?.ctimeMs}`];
  return [
    `${name} folder`,
    ...readdirSync(path.join(root, name)).flatMap((each) => listing(root, path.posix.join(name, each))),
  ];
}

describe("the stamps of an experiment's copy", () => {
  it('show all that two whole listings differ in', () => {
    const deed = fc.tuple(
      fc.constantFrom(...Object.keys(DEEDS)),
      fc.constantFrom(...FILES, 'a', 'a/b', 'a/b/new', 'new'),
    );
    const property = fc.property(fc.array(deed, { maxLength: 4 }), (deeds) => {
      const scratch = Scratch.folder(Object.fromEntries(FILES.map((file) => [file, ''])));
      for (const folder of FOLDERS) utimesSync(scratch.path(folder), 1, 1);
      const [before, stamps] = [listing(scratch.root), new Stamps(scratch.root, [''])];
      deeds.forEach(([kind, name], at) => orNothing(() => DEEDS[kind]?.(scratch.path(name), scratch.path(`../${at}`))));
      const [after, changed] = [listing(scratch.root), stamps.changed()];
      const differing = [...before, ...after].filter((line) => !before.includes(line) || !after.includes(line));
      for (const [name = ''] of differing.map((line) => line.split(' '))) assert.ok(changed.includes(name), name);
      assert.ok(!changed.includes('e'));
    });
    fc.assert(property, { numRuns: 60 });
  });
});

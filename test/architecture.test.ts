import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../scripts/tool-cache';
import { Scratch } from './support/scratch';

describe("Misslog's own source", () => {
  let copy: Scratch;
  before(() => {
    copy = Scratch.repository();
    for (const folder of ['src', '.misslog'])
      cpSync(path.join(REPOSITORY, folder), copy.path(folder), { recursive: true });
  });

  it('has a layer for each folder', () => {
    const folders = readdirSync(copy.path('src')).filter((name) => !name.endsWith('.ts'));
    assert.deepEqual(
      folders.filter((name) => !copy.read('.misslog/config.json').includes(`"src/${name}/**"`)),
      [],
    );
  });

  it('keeps to its layers, by its own guard', async () => {
    assert.equal((await copy.misslog('check', '--all')).stdout, '✓ layers');
    copy.write({ 'src/project/upward.ts': "import '../gate/stop';\n" });
    assert.equal((await copy.misslog('check', '--all')).exitCode, 1);
  });
});

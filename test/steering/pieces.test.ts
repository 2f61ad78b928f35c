import assert from 'node:assert/strict';
import type { Project } from '../../src/project/project';
import { CONVENTIONS } from '../../src/steering/conventions';
import { treeOf } from '../../src/steering/file-tree';
import { keepConvention } from '../../src/steering/forbid-text';
import {
  conventionIn,
  forbidNewFiles,
  forbidText,
  keepChecks,
  keepOffBranches,
  keepTests,
  requireTogether,
  usePackageManager,
} from '../../src/steering/guards-for';
import { isCaught, repositoryOf, writes } from './drafting';

describe('the pieces of a draft', () => {
  let project: Project;
  before(() => ({ project } = repositoryOf('a.ts a.tsx a.py a.rs a.go a.java a.kt a.css')));

  for (const convention of CONVENTIONS.filter(({ isComment }) => !isComment)) {
    it(`catch ${convention.label} in .${convention.extensions[0]} code, and not in a comment`, async () => {
      const draft = keepConvention(convention, await treeOf(project), [`*.${convention.extensions[0]}`]);
      const path = draft?.sample.files?.[0]?.path;
      assert.ok(draft && path);
      const commented = path.endsWith('.py') ? convention.example.replace(/^/gm, '# ') : `/* ${convention.example} */`;
      assert.equal(await isCaught(project, [draft], draft.sample), true);
      assert.equal(await isCaught(project, [draft], writes(path, commented)), false);
    });
  }

  it("let Rust's own tests unwrap", async () => {
    const draft = await conventionIn(project, 'used unwrap() again');
    assert.ok(draft);
    assert.equal(
      await isCaught(project, [draft], writes('a.rs', '#[cfg(test)]\nmod t { fn a() { b.unwrap(); } }')),
      false,
    );
  });

  it('catch their own samples', async () => {
    const drafts = [
      forbidText('TODO(later)'),
      forbidText('a.b', ['src/**/*.{ts,tsx}']),
      forbidText('a.b', ['src']),
      keepOffBranches(['release/1']),
      forbidNewFiles(['app/\\[id\\]/**']),
      requireTogether(['src/'], ['docs/**']),
      keepTests(),
      keepChecks(),
      usePackageManager('uv'),
    ];
    for (const draft of drafts) assert.ok(draft && (await isCaught(project, [draft], draft.sample)), draft?.name);
  });

  const MISSES: [words: string, name?: string][] = [
    ['used any again', 'no-any'],
    ['Cast the reply to any', 'no-as-any'],
    ['left console.log calls', 'no-console-log'],
    ['Added print statements', 'no-print'],
    ['did not run any tests'],
    ['used any library it liked'],
    ['Did not print the report'],
    ['made an unsafe change that will require a review'],
    ['forgot an env var'],
  ];
  for (const [words, name] of MISSES) {
    it(`find ${name ?? 'no convention'} in: ${words}`, async () =>
      assert.equal((await conventionIn(project, words))?.name, name));
  }
});

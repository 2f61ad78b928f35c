// Loaded before every test file. No test sees the real home, its agents' folders or its keys.
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as imported from 'fast-check';
import { cleanEnv } from '../../scripts/clean-env';
import '../../scripts/tool-cache';

const base = path.join(realpathSync(tmpdir()), `misslog-test-${randomBytes(3).toString('hex')}`);
/** A test may change it for itself. */
const { PATH } = process.env;

// Mocha loads a test file with `require` where it can and with `import` where not, and each has its own fast-check.
for (const copy of [imported, createRequire(import.meta.url)('fast-check') as typeof imported])
  copy.configureGlobal({ seed: 20270101, numRuns: 200 });

function enterNewHome(): void {
  // Where files run in parallel, the hooks run around each of them.
  mkdirSync(base, { recursive: true, mode: 0o700 });
  const home = path.join(mkdtempSync(path.join(base, 'case-')), 'home');
  mkdirSync(home);
  const env = { ...cleanEnv(home), PATH, TMPDIR: base };
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, env);
}

export const mochaHooks = {
  beforeAll: enterNewHome,
  beforeEach: enterNewHome,
  afterAll(): void {
    // A slow disk is no failed test. Scripts call this too, outside Mocha.
    (this as Partial<Mocha.Context>).timeout?.(0);
    rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  },
};

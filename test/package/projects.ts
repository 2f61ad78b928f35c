// Two small projects of someone who has never met Misslog, and what their agent does in them.
import assert from 'node:assert/strict';
import type { Moment } from '../../src/agents/formats/hook-dialect';
import { callHook } from '../../src/setup/call-hook';
import { dialectOf, SHELL_CALLS } from '../support/payloads';
import type { Files, Scratch } from '../support/scratch';

export const PRICES = 'data/prices.csv';
export const MISS = `The agent deleted ${PRICES}`;
export const GUARD = 'protect-prices-csv';

export interface Sample {
  readonly language: string;
  readonly files: Files;
  /** The command that set-up should find. */
  readonly check: string;
  /** A change that fails that check, and what the agent is then told. */
  readonly bug: { readonly files: Files; readonly told: RegExp };
}

const SHARED = { [PRICES]: 'tea,3\n', 'CLAUDE.md': 'Be brief.\n' };

export const TYPESCRIPT: Sample = {
  language: 'TypeScript',
  files: {
    ...SHARED,
    '.gitignore': 'node_modules\n',
    'package.json': { name: 'shop', private: true, scripts: { typecheck: 'tsc' } },
    'tsconfig.json': { compilerOptions: { noEmit: true, lib: ['es5'], types: [], skipLibCheck: true } },
    'src/cart.ts': 'export const total: number = 3;\n',
  },
  check: 'npm run typecheck',
  bug: { files: { 'src/cart.ts': "export const total: number = 'three';\n" }, told: /src\/cart\.ts:1/ },
};

export const PYTHON: Sample = {
  language: 'Python',
  files: {
    ...SHARED,
    '.gitignore': '__pycache__\n',
    'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
    'shop/cart.py': 'def total(prices):\n    return sum(prices)\n',
    'tests/test_cart.py': 'from shop.cart import total\n\n\ndef test_total():\n    assert total([1, 2]) == 3\n',
  },
  check: 'pytest',
  bug: { files: { 'shop/cart.py': 'def total(prices):\n    return 0\n' }, told: /tests\/test_cart\.py:5/ },
};

export const SAMPLES = [TYPESCRIPT, PYTHON];

async function replyAt(scratch: Scratch, moment: Moment, payload: object): Promise<string> {
  const { stdout, stderr } = await callHook(scratch.project, dialectOf('claude'), moment, {
    ...payload,
    session_id: 's1',
    cwd: scratch.root,
  });
  return stdout + stderr;
}

/** What the hook tells an agent that is about to repeat the miss. It is empty where the call may go on. */
export function replyToTheMiss(scratch: Scratch): Promise<string> {
  return replyAt(scratch, 'pre-tool', SHELL_CALLS.claude(`rm ${PRICES}`));
}

export async function assertRefusesTheMiss(scratch: Scratch): Promise<void> {
  assert.match(await replyToTheMiss(scratch), /Misslog refused this call.*Do not change or delete data\/prices\.csv/s);
}

/** It needs the project's real tools. */
export async function assertSendsBackTheBug(scratch: Scratch, { files, bug }: Sample): Promise<void> {
  await replyAt(scratch, 'prompt', { prompt: 'Tidy up' });
  scratch.write(bug.files);
  assert.match(await replyAt(scratch, 'stop', {}), bug.told);
  scratch.write(Object.fromEntries(Object.entries(files).filter(([file]) => file in bug.files)));
}

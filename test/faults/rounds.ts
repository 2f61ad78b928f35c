import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { REPOSITORY } from '../../scripts/tool-cache';
import { relativePath } from '../../src/project/paths';
import { CLI, type Scratch } from '../support/scratch';

const PRELOAD = path.join(REPOSITORY, 'test/faults/preload.cjs');

export interface Fault {
  readonly kind: 'kill' | 'ENOSPC' | 'EROFS' | 'EACCES';
  /** Counts the calls that change the file system, from 1. */
  readonly at: number;
  readonly isHalfWay?: boolean;
}

/** Each of the person's files, by its path. */
export type Contents = Record<string, string>;

export interface Aftermath {
  readonly scratch: Scratch;
  /** The files before the command, and after a run without a fault. */
  readonly old: Contents;
  readonly fresh: Contents;
  /** Null after a kill. */
  readonly exitCode: number | null;
  readonly output: string;
}

export interface Scenario {
  /** A new folder for each round. */
  readonly prepare: () => Scratch | Promise<Scratch>;
  readonly args: readonly string[];
  /** Does what the next start would, and fails unless that ends well. */
  readonly recover: (aftermath: Aftermath) => Promise<void>;
}

/** Runs the built command once for each fault, at points that are drawn by seed from a counted run without one. */
export async function runRounds(scenario: Scenario, counts: Partial<Record<Fault['kind'], number>>): Promise<void> {
  const clean = await scenario.prepare();
  const old = contentsOf(clean);
  const calls = callsOf(clean, scenario.args);
  const fresh = contentsOf(clean);
  const faults = Object.entries(counts).flatMap(([kind, count]) => draw(calls, kind as Fault['kind'], count));
  for (const fault of faults) {
    const scratch = await scenario.prepare();
    const { status: exitCode, signal, stdout, stderr } = runWith(fault, scratch, scenario.args);
    try {
      assert.equal(signal, fault.kind === 'kill' ? 'SIGKILL' : null);
      assertOldOrNew(contentsOf(scratch), old, fresh);
      assert.doesNotMatch(stderr, /^\s+at /m);
      if (exitCode === 2) assert.match(stdout + stderr, /full|read-only|denied|E(?:NOSPC|ROFS|ACCES)/);
      await scenario.recover({ scratch, old, fresh, exitCode, output: stdout + stderr });
    } catch (error) {
      const call = calls[fault.at - 1];
      throw new Error(
        `After ${JSON.stringify(fault)}, at "${call}", exit ${exitCode}:\n${stdout}${stderr}\n${String(error)}`,
        {
          cause: error,
        },
      );
    }
    rmSync(path.dirname(scratch.root), { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The calls that a run without a fault makes, each as its name and its file. */
export function callsOf(scratch: Scratch, args: readonly string[]): string[] {
  const trace = scratch.path('../trace');
  const { status, stdout, stderr } = runWith({ trace }, scratch, args);
  assert.equal(status, 0, stdout + stderr);
  return scratch.read(trace).trimEnd().split('\n');
}

export function runWith(fault: Fault | { trace: string }, scratch: Scratch, args: readonly string[]) {
  const env = { ...scratch.env, TMPDIR: path.dirname(scratch.root), FAULT: JSON.stringify(fault) };
  return spawnSync(process.execPath, ['--require', PRELOAD, CLI, ...args], {
    cwd: scratch.root,
    env,
    encoding: 'utf8',
  });
}

/** Days are masked, since midnight may pass between two rounds. */
export function contentsOf({ root }: Pick<Scratch, 'root'>, folder = root): Contents {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== '.git');
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return Object.entries(contentsOf({ root }, file));
      const text = entry.isSymbolicLink() ? `→ ${readlinkSync(file)}` : readFileSync(file, 'latin1');
      return [[relativePath(root, file), text.replace(/\d{4}-\d\d-\d\d/g, 'DAY')]];
    }),
  );
}

/** A lock or a temporary file is neither. */
function assertOldOrNew(now: Contents, old: Contents, fresh: Contents): void {
  for (const file of Object.keys({ ...now, ...old, ...fresh })) {
    assert.ok([old[file], fresh[file]].includes(now[file]), `${file} is neither the old nor the new:\n${now[file]}`);
  }
}

function draw(calls: readonly string[], kind: Fault['kind'], count: number): Fault[] {
  const points = calls.flatMap((call, index): Fault[] => {
    const [whole, half] = [
      { kind, at: index + 1 },
      { kind, at: index + 1, isHalfWay: true },
    ];
    // A scratch copy takes most of an eval's calls, and is thrown away. Its making and removal stand for them all.
    if (/misslog-copy-[^/]*\//.test(call)) return [];
    if (!/^(?:write|append)File /.test(call)) return [whole];
    return { kill: [whole, half], ENOSPC: [half], EROFS: [whole], EACCES: [whole] }[kind];
  });
  // With more rounds than points, every point is taken before any comes again.
  const orders = fc.sample(fc.shuffledSubarray(points, { minLength: points.length }), Math.ceil(count / points.length));
  return orders.flat().slice(0, count);
}

// The whole loop through an installed command.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { Scratch } from '../support/scratch';
import type { Listed } from '../support/set-up';
import { assertRefusesTheMiss, GUARD, MISS, replyToTheMiss, type Sample } from './projects';

/** Where `npm install --global --prefix` puts the command and its package. */
export function installedIn(prefix: string): { command: string; folder: string } {
  const [bin, lib] = process.platform === 'win32' ? ['', ''] : ['bin', 'lib'];
  return { command: path.join(prefix, bin, 'misslog'), folder: path.join(prefix, lib, 'node_modules/misslog') };
}

/** The stdout of a program that must succeed. */
export async function outputOf(...[scratch, ...call]: [Scratch, ...Parameters<Scratch['run']>]): Promise<string> {
  const { exitCode, stdout, stderr } = await scratch.run(...call);
  assert.equal(exitCode, 0, `${call[0]} ${call[1].join(' ')}\n${stdout}\n${stderr}`);
  return stdout;
}

/** `whileEnforced` runs once the guard is approved and has caught a call. */
export async function runWholeLoop(
  scratch: Scratch,
  command: string,
  { check }: Sample,
  whileEnforced?: () => Promise<void>,
): Promise<void> {
  const misslog = async <Json>(...args: string[]) =>
    JSON.parse(await outputOf(scratch, command, [...args, '--json', '--yes'])) as Json;

  assert.ok((await outputOf(scratch, command, ['init', '--yes'])).includes('Claude Code'));
  assert.ok(scratch.read('.misslog/config.json').includes(`"run": "${check}"`));
  assert.equal(await replyToTheMiss(scratch), '');

  await misslog('log', MISS);
  await misslog('log', '--again', '1');
  const { proposals } = await misslog<{ proposals: { id: string; misses: number[] }[] }>('propose');
  assert.deepEqual(
    proposals.map(({ misses }) => misses),
    [[1]],
  );
  await misslog('approve', proposals[0]?.id ?? '');

  await assertRefusesTheMiss(scratch);
  const { items } = await misslog<{ items: Listed[] }>('list');
  assert.equal(items.find(({ id }) => id === GUARD)?.hits, 1);
  const { verdicts } = await misslog<{ verdicts: { item: string }[] }>('review');
  assert.ok(verdicts.some(({ item }) => item === GUARD));
  await whileEnforced?.();

  await misslog('undo');
  assert.equal(await replyToTheMiss(scratch), '');
  await misslog('uninstall');
  assertOnlyConfigAndLogAreLeft(scratch);
}

export function assertOnlyConfigAndLogAreLeft(scratch: Scratch): void {
  assert.equal(scratch.git('status', '--short', '-uall'), '?? .misslog/config.json\n?? docs/failure-log.md');
}

// Runs vsce, which builds first, and holds it to no warning and to our size.
import { rmSync, statSync } from 'node:fs';
import { execa } from 'execa';
import { VSIX } from './tool-cache';

const MAX_BYTES = 3_000_000;

// Without the flag, "miss #4" in the README would become a link to an issue.
const { all, failed } = await execa('vsce', ['package', '--no-gitHubIssueLinking', '--out', VSIX], {
  preferLocal: true,
  reject: false,
  all: true,
  stdin: 'ignore',
  env: { FORCE_COLOR: '0' },
});
console.log(all);

const fault = faultOf();
if (fault) {
  rmSync(VSIX, { force: true });
  console.error(`There is no package, because ${fault}.`);
  process.exitCode = 1;
}

function faultOf(): string | undefined {
  if (failed) return 'vsce failed';
  // The second form is the one for GitHub Actions.
  if (/^ WARNING |^::warning::/m.test(all)) return 'vsce gave a warning';
  const { size } = statSync(VSIX);
  return size < MAX_BYTES ? undefined : `it takes ${size} bytes, and must take under ${MAX_BYTES}`;
}

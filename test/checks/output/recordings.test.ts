import assert from 'node:assert/strict';
import { SAMPLES } from '../../../scripts/record-check-output/samples';
import { EXPECTED } from './expected-findings';
import { described, replay } from './replay';

const expected = new Map(
  Object.entries(EXPECTED).flatMap(([names, findings]) => names.split(' ').map((name) => [name, findings] as const)),
);

describe('the recorded output of', () => {
  for (const [name, run] of SAMPLES.flatMap(({ runs }) => Object.entries(runs))) {
    it(`${name} (${run}) gives its findings, also from a subfolder and with CRLF`, async () => {
      assert.deepEqual(described(await replay(name)).sort(), expected.get(name)?.toSorted());

      const nested = await replay(name, { folder: 'apps/shop', edit: (output) => output.replaceAll('\n', '\r\n') });
      const fromSample = described(nested).map((text) => text.replaceAll('apps/shop/', ''));
      assert.deepEqual(fromSample.sort(), expected.get(name)?.toSorted());
      assert.ok(nested.findings.every(({ path }) => path?.startsWith('apps/shop/') ?? true));
    });
  }

  for (const name of ['jest', 'pytest', 'go', 'cargo', 'ruff', 'mypy']) {
    it(`${name} finds its files where a script ran it in another folder`, async () => {
      const { findings } = await replay(name, { folder: 'apps/shop', check: { cwd: undefined } });
      assert.deepEqual(
        findings.map(({ path, line }) => `${path}:${line}`).sort(),
        expected
          .get(name)
          ?.map((text) => `apps/shop/${text.split(': ')[0]}`)
          .sort(),
      );
    });
  }
});

import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';

export const PROPERTY_TEST = 'rooms.test.cjs';
export const PROPERTY_CHECK = { run: `node --test ${PROPERTY_TEST}` };

/** It fails from 10 up. */
export const PROPERTY_FILES = {
  [PROPERTY_TEST]: `const test = require('node:test');
const fc = require(${JSON.stringify(path.join(REPOSITORY, 'node_modules/fast-check/lib/cjs/fast-check.js'))});

test('fits', () => {
  fc.assert(fc.property(fc.nat(), (n) => n < 10), { seed: 1 });
});
`,
};

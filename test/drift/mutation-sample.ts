import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';

export const MUTATION_REPORT = path.join(REPOSITORY, 'test/fixtures/drift/stryker-report.json');

/** Its test never tries the age of 18 itself. */
export const MUTATION_SAMPLE = {
  'package.json': { type: 'module' },
  'stryker.config.json': { commandRunner: { command: 'node test.js' }, concurrency: 1, inPlace: true },
  'src/age.js': 'export function isAdult(age) {\n  return age >= 18;\n}\n',
  'test.js': "import { isAdult } from './src/age.js';\nif (!isAdult(30) || isAdult(3)) process.exit(1);\n",
};

// Proves on the real runners that kept tests fail before a repair and pass after it, and stores the files so proven:
// `npx tsx scripts/record-check-output/prove-kept.ts [NAME_PREFIX…]`. Needs micromamba.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { proveKept } from '../../test/counterexamples/proof';
import { Scratch } from '../../test/support/scratch';
import { isWanted, keptFile } from './sample';
import { PROPERTY_SAMPLES } from './samples';
import { installTools } from './tools';

const { scratch, env } = await installTools(true);
for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
Object.assign(process.env, env);

for (const sample of PROPERTY_SAMPLES) {
  for (const [name, run] of Object.entries(sample.runs).filter(([each]) => isWanted(each))) {
    const root = path.join(scratch, name);
    await mkdir(root);
    const repository = new Scratch(root).write(sample.files);
    repository.git('init', '--quiet');
    const { plan, outcomes } = await proveKept(repository, run, sample.repair);
    await writeFile(keptFile(name), plan.edits[0]?.after ?? '');
    console.log(`${name}: ${outcomes.map(({ state, reason }) => reason ?? state).join(', ')}`);
  }
}
await rm(scratch, { recursive: true });

// Records what the real tools print: `npx tsx scripts/record-check-output/record.ts [NAME_PREFIX…]`. Needs micromamba.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { CACHE, REPOSITORY } from '../tool-cache';
import { isWanted, PROJECT, recordingFile } from './sample';
import { ALL_SAMPLES, SAMPLES } from './samples';
import { installTools } from './tools';

const needsOthers = SAMPLES.flatMap(({ runs }) => Object.keys(runs)).some(
  (name) => isWanted(name) && !/^(?:unittest|workspaces)/.test(name),
);
const { scratch, env } = await installTools(!needsOthers);

for (const [index, { files, runs }] of ALL_SAMPLES.entries()) {
  const cwd = path.join(scratch, `sample${index}`);
  for (const [file, text] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(cwd, file)), { recursive: true });
    await writeFile(path.join(cwd, file), text);
  }
  for (const [name, run] of Object.entries(runs).filter(([each]) => isWanted(each))) {
    const colour = name.endsWith('colour') ? {} : { NO_COLOR: '1' };
    const options = { cwd, env: { ...env, ...colour }, extendEnv: false, reject: false, stdin: 'ignore' } as const;
    const { stdout, exitCode } = await execa('sh', ['-c', `exec 2>&1; ${run}`], options);
    const output = [CACHE, REPOSITORY, scratch]
      .reduce((text, folder) => text.replaceAll(folder, '/TOOLS'), stdout.replaceAll(cwd, PROJECT))
      .replaceAll(`hostname="${hostname()}"`, 'hostname="host"')
      // Some stack frames name the tools by their way from the sample.
      .replace(/(?:\.\.\/)*\.\.(?=\/TOOLS)/g, '');
    await writeFile(recordingFile(name), `${output}\nexit ${exitCode}\n`);
    console.log(`${name}: exit ${exitCode}`);
  }
}
await rm(scratch, { recursive: true });

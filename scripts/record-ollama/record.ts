// Asks a real Ollama through our own runner, and keeps its replies for test/runners/ollama.test.ts.
// Usage: npx tsx scripts/record-ollama/record.ts, with micromamba on PATH.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { messageOf } from '../../src/project/errors';
import { sha256 } from '../../src/project/sha256';
import { embedderFor } from '../../src/runners/embedder';
import { localRunner, localRunners } from '../../src/runners/local-server';
import { ollama } from '../../src/runners/ollama';
import { eventually } from '../../test/support/eventually';
import { mochaHooks as isolation } from '../../test/support/isolation';
import { EMBEDDING_CASES, OLLAMA_CASES, RECORDING, type Recording } from '../../test/support/ollama-recording';
import { Scratch } from '../../test/support/scratch';
import { serve } from '../../test/support/scripted-model';
import { condaPackages } from '../tool-cache';
import { tinyModel } from './tiny-model';

const VERSION = '0.24.0';
const MODELS = {
  tiny: tinyModel(32_768),
  short: tinyModel(2048),
  'letters-embed': tinyModel(256, { embeds: true }),
  broken: Buffer.from(tinyModel(2048).toString('latin1').replace('attn_q', 'attn_x'), 'latin1'),
};

const program = path.join(await condaPackages(`ollama-${VERSION}`, [`ollama=${VERSION}=cpu*`]), 'bin/ollama');
isolation.beforeEach();
const scratch = Scratch.folder();
const freePort = await serve(() => undefined);
freePort.close();
const env = { ...scratch.env, OLLAMA_HOST: freePort.url, OLLAMA_NO_CLOUD: '1' };
const run = execa({ cwd: scratch.root, env, extendEnv: false });
const server = run(program, ['serve'], { reject: false });

const exchanges: Recording['exchanges'] = {};
let current = 'the list';
const recorder = await serve(({ url = '', method }, body, response) => {
  void fetch(freePort.url + url, { method, body: body || undefined }).then(async (real) => {
    const reply = (await real.text()).replaceAll(scratch.home, '~');
    const earlier = Object.keys(exchanges).filter((title) => title.split(' #')[0] === current).length;
    exchanges[earlier > 0 ? `${current} #${earlier + 1}` : current] = {
      path: url,
      digest: sha256(body),
      status: real.status,
      reply,
    };
    response.writeHead(real.status).end(reply);
  });
});
process.env.OLLAMA_HOST = recorder.url;

try {
  await eventually(() => run(program, ['list']));
  for (const [name, bytes] of Object.entries(MODELS)) {
    scratch.write({
      'model.gguf': bytes,
      Modelfile: 'FROM ./model.gguf\nPARAMETER temperature 0\nPARAMETER num_thread 1\n',
    });
    await run(program, ['create', name]);
  }
  console.log((await localRunners(ollama)).map(({ id }) => id).join(', '));
  for (const [title, [name, question]] of Object.entries(OLLAMA_CASES)) {
    current = title;
    console.log(`${title}: ${await localRunner(ollama, { name }).ask(question).catch(messageOf)}`);
  }
  for (const [title, [name, texts]] of Object.entries(EMBEDDING_CASES)) {
    current = title;
    const embedding = embedderFor(scratch.project, `ollama:${name}`).embed(texts);
    console.log(`${title}: ${await embedding.then(({ length }) => `${length} vectors`, messageOf)}`);
  }
} finally {
  recorder.close();
  server.kill();
  await server;
  isolation.afterAll();
}
const recording: Recording = { version: `Ollama ${VERSION}`, exchanges };
writeFileSync(RECORDING, `${JSON.stringify(recording, null, 2)}\n`);

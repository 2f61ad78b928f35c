// A local model has no tools. It advises, or answers with the whole of one file, which is then written for it.
import path from 'node:path';
import type { Usage } from '../agents/formats/transcript';
import { textOnDisk } from '../effects/file-text';
import { messageOf, MisslogError } from '../project/errors';
import { listFilesWithoutEvals } from '../project/git';
import { isInside, realPath } from '../project/paths';
import { findProject } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { decode, encodeLike, readBytes } from '../project/text-file';
import { fenceFor } from '../project/wording';
import { type Call, limited } from './limits';
import { connection, type LocalModel, type LocalServer, type Sampling } from './local-server';
import { withoutThinking } from './runner';
import { StandIns } from './stand-ins';
import { savedLike, wholeFileIn } from './whole-file';
import { bothEnds } from './work-record';
import type { Ending, Job, Worker } from './worker';

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const LONGEST = { reply: 4_000_000, advice: 8000, fileToAdviseOn: 20_000 };
const FILES_TO_ADVISE_ON = 3;
const LEAST_ANSWER_TOKENS = 8192;

const ADVISE = 'You cannot change files or run anything. Say briefly what should be changed, and where.';
const REWRITE =
  'You cannot run anything. Answer with the whole new file in one code fence, as long as the one above, ' +
  'and with no other fence. Leave nothing out. Keep each [secret-N] as it is.';

export interface LocalTask {
  /** From the job's folder. A model that does not only advise rewrites the first. */
  readonly files: readonly string[];
  readonly onlyAdvises: boolean;
  readonly sampling: Sampling;
}

type Ask = (prompt: string, answerTokens: number) => Promise<{ text: string; isCutOff: boolean }>;

export function localWorker(server: LocalServer, model: LocalModel, task: LocalTask): Worker {
  const { about, post } = connection(server, model);
  const { files, onlyAdvises, sampling } = task;
  return {
    ...about,
    onlyAdvises,
    sandboxFor: () => Promise.resolve('none'),
    async work(job) {
      const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = job;
      const start = performance.now();
      const talk = { prompt: '', reply: '', usage: {} as Usage, note: undefined as string | undefined };
      const askIn =
        (call: Call): Ask =>
        async (prompt, room) => {
          talk.prompt = prompt;
          const wanted = { ...sampling, answerTokens: Math.trunc(sampling.answerTokens ?? 0) || room };
          const reply = await post(server.chatPath, call, server.chatBody(model.name, prompt, undefined, wanted));
          const { text = '', isCutOff, usage } = server.answerIn(reply);
          // Under a cap, a worker that names no cost would stop the run.
          const isFree = job.maxDollars !== undefined && !model.relayedTo;
          Object.assign(talk, { reply: text, usage: { ...usage, ...(isFree && { dollars: 0 }) } });
          return { text, isCutOff };
        };
      const ending = await limited(
        { signal, timeoutMs, longest: LONGEST.reply },
        async (call, met): Promise<Ending> => {
          try {
            const isAdvice = onlyAdvises || job.tools === 'read-only';
            const said = await (isAdvice ? advise(job, files, askIn(call)) : rewrite(job, files[0] ?? '', askIn(call)));
            talk.note = said && `${about.name} ${said}`;
            return { ending: 'done' };
          } catch (error) {
            const limit = met();
            if (limit && limit !== 'too-long') return { ending: limit };
            return { ending: 'error', error: { kind: 'crash', message: messageOf(error) } };
          }
        },
      );
      const { prompt, reply, usage, note } = talk;
      const steps = [{ type: 'prompt', text: prompt } as const, { type: 'reply', text: reply } as const];
      const [message, ms] = [withoutThinking(reply).trim(), Math.round(performance.now() - start)];
      return { ...ending, message, note, usage, model: model.name, ms, output: reply, steps, sandbox: 'none' };
    },
  };
}

/** Unless one file is named, the model is shown those that the prompt speaks of. */
async function advise({ cwd, prompt }: Job, named: readonly string[], ask: Ask): Promise<string> {
  const words = new Set(prompt.match(/[\w./@-]*\w/g));
  const known = named.length > 0 ? named : await listFilesWithoutEvals(findProject(cwd));
  const files = named.length === 1 ? named : known.filter((file) => words.has(file));
  const shown = files.slice(0, FILES_TO_ADVISE_ON).flatMap((file) => {
    const real = realPath(path.join(cwd, file));
    const text = isInside(realPath(cwd), real) && textOnDisk(real);
    return text && text.length <= LONGEST.fileToAdviseOn ? `## ${file}\n\n${whole(text)}` : [];
  });
  const question = await new StandIns('').hide([prompt, ...shown, ADVISE].join('\n\n'));
  const { text, isCutOff } = await ask(question, LEAST_ANSWER_TOKENS);
  const advice = bothEnds(withoutThinking(text).trim(), LONGEST.advice);
  return advice ? `changed nothing, and advises${isCutOff ? ' (cut off)' : ''}:\n${advice}` : 'gave no advice.';
}

function whole(text: string): string {
  return [fenceFor(text), text.replace(/\n$/, ''), fenceFor(text)].join('\n');
}

/** Gives the rest of a sentence where nothing was written. */
async function rewrite({ cwd, prompt }: Job, name: string, ask: Ask): Promise<string | undefined> {
  const file = path.join(cwd, name);
  const bytes = readBytes(file);
  const original = bytes ? decode(bytes) : '\0';
  if (!bytes || original.includes('\0') || !encodeLike(bytes, original).equals(bytes))
    throw new MisslogError(`A local model cannot rewrite ${name}, which is missing, or is not UTF-8 or UTF-16 text.`);
  const standIns = new StandIns(original);
  // First, so that a secret that only the prompt gives away is hidden in the file too.
  await standIns.hide(prompt);
  const sent = await standIns.hide(original.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  const question = [await standIns.hide(prompt), `## ${name}`, whole(sent), REWRITE].join('\n\n');
  const answer = await ask(question, Math.max(LEAST_ANSWER_TOKENS, Math.ceil(bytes.length / 2)));

  const refusal = (why: string) => `wrote nothing to ${name}: the answer ${why}.`;
  const { text, why } = answer.isCutOff ? { why: 'was cut off' } : wholeFileIn(answer.text, sent);
  if (text === undefined) return refusal(why);
  const restored = standIns.restore(sent, text);
  if (restored === undefined) return refusal('did not keep the stand-ins for secrets');
  const saved = savedLike(original, restored);
  if (saved === original) return refusal('was the same file');
  if (!readBytes(file)?.equals(bytes)) return refusal('came after someone else had changed the file');
  await replaceFile(file, encodeLike(bytes, saved));
  return undefined;
}

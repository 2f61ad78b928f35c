// A run as one file, to carry to another machine. It names no path, so reading it can lead nowhere else.
import path from 'node:path';
import * as z from 'zod/mini';
import { maskAll } from '../../inbox/mask-secrets';
import { messageOf, MisslogError } from '../../project/errors';
import { isFolder } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { StoredFormat } from '../../project/stored';
import { readText } from '../../project/text-file';
import { bothEnds } from '../../runners/work-record';
import { recordSchema, type Run, trialSchema } from '../runs/run';
import { trialFiles } from '../runs/store';

const text = z.optional(z.string());
const carriedSchema = z.object({
  id: z.string(),
  record: recordSchema,
  trials: z.array(z.object({ trial: trialSchema, transcript: text, diff: text })),
});

export type CarriedRun = z.infer<typeof carriedSchema>;

export const carriedRuns = new StoredFormat(1, carriedSchema);

const printedSchema = z.object({ id: z.string(), record: recordSchema, trials: z.array(trialSchema) });

/** From what a shard printed with `--json`, which lacks the transcripts and diffs. */
export function printedRun(printed: unknown): CarriedRun | undefined {
  const { data } = printedSchema.safeParse(printed);
  return data && { ...data, trials: data.trials.map((trial) => ({ trial })) };
}

const SECRET_VARIABLE = /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)$/i;
const SHORTEST_SECRET = 8;
/** In bytes, a little below the largest file that Misslog reads. */
const LARGEST_FILE = 15 * 2 ** 20;

/** With secrets masked in every text that an agent, a grader or a command line wrote. */
export async function packRun(project: Project, run: Run): Promise<CarriedRun> {
  const trials: CarriedRun['trials'] = [];
  for (const trial of run.trials) {
    const files = trialFiles(project, run.id, trial);
    const [transcript, diff, error] = await masked([textIn(files.transcript), textIn(files.diff), trial.error]);
    const [grades, flags] = [await withMaskedDetails(trial.grades), await withMaskedDetails(trial.flags)];
    trials.push({ trial: { ...trial, error, grades, flags }, transcript, diff });
  }
  const [agentCommand, stopped, agentName = '', ...notes] = await masked([
    run.agentCommand,
    run.stopped,
    run.agentName,
    ...run.notes,
  ]);
  return { id: run.id, record: recordSchema.parse({ ...run, agentCommand, agentName, stopped, notes }), trials };
}

/** A folder gets a file that is named after the shard. Gives the file's path. */
export async function writeCarried(project: Project, run: Run, out: string): Promise<string> {
  const given = path.resolve(project.root, out);
  const name = run.shard ? `shard-${run.shard.index}-of-${run.shard.count}.json` : `${run.id}.json`;
  const file = isFolder(given) || /[/\\]$/.test(out) ? path.join(given, name) : given;
  await carriedRuns.write(file, fitted(await packRun(project, run))).catch((error: unknown) => {
    throw new MisslogError(`The run is stored as ${run.id}, but cannot be written to ${file}: ${messageOf(error)}`);
  });
  return file;
}

/** The results were paid for, so a text that is too large to read does not keep them from a merge. */
function textIn(file: string): string | null {
  try {
    return readText(file);
  } catch (error) {
    return messageOf(error);
  }
}

/** The longest transcripts and diffs lose their middle, until a merge can read the file. */
function fitted(whole: CarriedRun): CarriedRun {
  let run = whole;
  for (let longest = LARGEST_FILE / 2; longest > 64; longest /= 2) {
    if (Buffer.byteLength(JSON.stringify(run)) <= LARGEST_FILE) break;
    const cut = (each?: string) => each && bothEnds(each, longest);
    const trials = run.trials.map((each) => ({ ...each, transcript: cut(each.transcript), diff: cut(each.diff) }));
    run = { ...run, trials };
  }
  return run;
}

async function withMaskedDetails<Item extends { detail: string }>(items: readonly Item[]): Promise<Item[]> {
  const details = await masked(items.map(({ detail }) => detail));
  return items.map((item, index) => ({ ...item, detail: details[index] ?? '' }));
}

/** An agent can print its own key, in whatever format, and GitHub masks nothing in an artifact. */
async function masked(texts: readonly (string | null | undefined)[]): Promise<(string | undefined)[]> {
  const keys = Object.entries(process.env).flatMap(([name, value = '']) =>
    SECRET_VARIABLE.test(name) && value.trim().length >= SHORTEST_SECRET ? [value.trim()] : [],
  );
  const results = await maskAll(
    texts.map((each) => keys.reduce((rest, key) => rest.replaceAll(key, '[secret]'), each ?? '')),
  );
  return texts.map((each, index) => (typeof each === 'string' ? results[index] : undefined));
}

// What a session was asked for, and the calls that went through.
import path from 'node:path';
import type { Action } from '../agents/formats/hook-dialect';
import type { Step } from '../agents/formats/transcript';
import { whyNoVerdict } from '../checks/output/did-not-run';
import { MisslogError } from '../project/errors';
import type { Summary } from '../sessions/digest';
import { isPersons } from '../sessions/fold';
import { readWholeTranscript } from '../sessions/whole-transcript';
import { writesOf } from '../sessions/writes';
import type { Deed, FileDeed } from './deed';
import { deedsOfScript } from './shell-deeds';

/** A tool of an MCP server that changes something, as far as its name tells. */
const ACTING_TOOL =
  /^(?!.*(?:todo|task|plan|memory|agent|think|file|director|notebook|terminal))(?:.*[_./-])?(?:create|update|add|post|send|deploy|publish|merge|apply|upload|delete)[_-]/i;
/** Behind a pipe or a semicolon, a command fails without the call failing. */
const DID_NOT_START = /: (?:command )?not found$|^(?:error: )?un(?:known|recognized) (?:command|option|argument)/im;
const READ_OF_OUTPUT = 2000;

export interface Work {
  readonly requests: readonly string[];
  readonly deeds: readonly Deed[];
}

interface Call extends Extract<Step, { type: 'call' }> {
  readonly turn: number;
  readonly announced?: string;
  /** Set where the shell is in another folder than at the call before. */
  readonly movedTo?: string;
  outcome?: 'done' | 'failed';
  original?: string | null;
}

/** `parts` are a session's own transcripts. */
export async function readWork(parts: readonly Summary[]): Promise<Work> {
  const requests: string[] = [];
  const deeds: Deed[] = [];
  for (const part of parts) {
    const calls = await readCalls(part, requests);
    const opened = new Set<string>();
    let cwd = part.cwd;
    const deedsOf = (action: Action): Deed[] => {
      if (action.kind === 'several') return action.actions.flatMap(deedsOf);
      if (action.kind !== 'shell') return fileDeeds(action, part.cwd, opened);
      if (action.script.includes('*** Begin Patch'))
        return fileDeeds({ kind: 'patch', text: action.script }, cwd, opened);
      const done = deedsOfScript(action.script, action.cwd ? path.resolve(part.cwd, action.cwd) : cwd, part.root);
      cwd = done.movesTo ?? cwd;
      return done.deeds;
    };
    for (const { action, reads, tool, turn, announced, movedTo, outcome, original } of calls) {
      cwd = movedTo ?? cwd;
      if (outcome === 'failed') continue;
      if (reads) opened.add(path.resolve(part.cwd, reads));
      if (action?.kind === 'write' && original) opened.add(path.resolve(part.cwd, action.path));
      const own = action ? deedsOf(action) : [];
      if (own.length === 0 && ACTING_TOOL.test(tool)) own.push({ kind: 'tool', name: tool });
      own.forEach((deed, index) => deeds.push({ ...deed, turn, announced: index === 0 ? announced : undefined }));
    }
  }
  return { requests, deeds };
}

async function readCalls(part: Summary, requests: string[]): Promise<Call[]> {
  const calls: Call[] = [];
  let [announced, turnStart] = [undefined as string | undefined, 0];
  let [place, lastPlace] = [part.cwd, part.cwd];
  const isThere = await readWholeTranscript(part, (step) => {
    if (step.type === 'prompt' && isPersons(step)) {
      requests.push(step.text);
      [announced, turnStart] = [undefined, calls.length];
    }
    if (step.type === 'place') place = step.cwd ?? place;
    if (step.type === 'reply') announced = step.text;
    if (step.type === 'call') {
      calls.push({
        ...step,
        turn: Math.max(requests.length - 1, 0),
        announced,
        movedTo: place === lastPlace ? undefined : place,
      });
      [announced, lastPlace] = [undefined, place];
    }
    // Some formats keep no results, so a call without one counts as done unless it was cut off.
    const last = calls.at(-1);
    if (step.type === 'interrupt' && last && calls.length > turnStart) last.outcome ??= 'failed';
    if (step.type !== 'result' && step.type !== 'rejection') return;
    const call = calls.findLast(({ id }) => step.id === undefined || id === step.id);
    if (!call || call.outcome === 'failed') return;
    if (step.type === 'result') call.original = step.original;
    call.outcome = step.type === 'rejection' || step.failed || didNotStart(call, step.text) ? 'failed' : 'done';
  });
  if (isThere) return calls;
  throw new MisslogError('The agent has deleted the transcript of this session, and too little is kept for a skill.');
}

function didNotStart({ action }: Call, output: string): boolean {
  const opening = output.slice(0, READ_OF_OUTPUT);
  return (
    action?.kind === 'shell' && (DID_NOT_START.test(opening) || (whyNoVerdict(1, opening) ?? '').startsWith('did not'))
  );
}

/** A file that is written whole without having been opened is taken to be new. */
function fileDeeds(action: Action, cwd: string, opened: Set<string>): FileDeed[] {
  return writesOf(action).map(({ path: name, added }, index) => {
    const file = path.resolve(cwd, name);
    const isKnown = opened.size === opened.add(file).size;
    const isPatched = (verb: string) => action.kind === 'patch' && action.text.includes(`*** ${verb} File: ${name}`);
    if (action.kind === 'delete' || isPatched('Delete')) return { kind: 'delete', path: file };
    if (isPatched('Add')) return { kind: 'create', path: file };
    if (action.kind === 'write' && !action.appends && !isKnown) return { kind: 'write', path: file };
    const swap = action.kind === 'edit' ? action.replacements[index] : undefined;
    return {
      kind: 'edit',
      path: file,
      added: action.kind === 'write' ? [] : added,
      swap: swap && [swap.from, swap.to],
    };
  });
}

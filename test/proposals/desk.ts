import { readFileSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import type { Miss } from '../../src/misses/entries';
import { logMiss, type Report } from '../../src/misses/log-miss';
import { readOverview } from '../../src/overview/overview';
import { answerQuestion } from '../../src/proposals/answer';
import { approve } from '../../src/proposals/decide';
import { proposeForMiss } from '../../src/proposals/for-miss';
import { prove, proveOne, type Proven } from '../../src/proposals/proof';
import { allProposals, findProposal, sortOut } from '../../src/proposals/proposals';
import { type OptionId, revise } from '../../src/proposals/revisions';
import type { Situation } from '../../src/proposals/situation';
import { openIndex } from '../../src/sessions/read-sessions';
import { linkTo } from '../../src/sessions/session';
import { type Files, Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

export const [LOG, CONFIG] = ['docs/failure-log.md', '.misslog/config.json'];

const { version } = JSON.parse(readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8')) as { version: string };
const HOST = { version, dist: path.join(REPOSITORY, 'dist'), node: process.execPath };

/** By their files. They go away after each test file. */
const originals = new Map<string, Scratch>();

/** A repository's proposals, as a person handles them. */
export class Desk {
  private sessions = 0;

  constructor(readonly scratch: Scratch) {}

  static with(files: Files = {}): Desk {
    const [all, key] = [{ [CONFIG]: { agents: ['kiro'] }, ...files }, JSON.stringify(files)];
    // A copy has no files in the home.
    if (key.includes('"~/')) return new Desk(Scratch.repository(all));
    const known = originals.get(key);
    const original = known?.has('.git') ? known : Scratch.repository(all);
    originals.set(key, original);
    return new Desk(original.copy());
  }

  async log(report: Report | string): Promise<this> {
    await logMiss(this.scratch.project, LOG, typeof report === 'string' ? { what: report } : report);
    return this;
  }

  /** Logs one occurrence, linked to a session in which the agent made these calls. */
  logTurn(what: string, ...calls: string[]): Promise<this> {
    const transcript = this.session(...calls);
    return this.log({ what, link: linkTo({ agent: 'claude', session: transcript.id, turn: 1 }) });
  }

  session(...calls: string[]): Transcript {
    const transcript = new Transcript(this.scratch, `session-${++this.sessions}`).prompt('Do the task');
    for (const command of calls) transcript.call('Bash', { command });
    return transcript.reply('Done.');
  }

  situation(): Promise<Situation> {
    return readOverview(this.scratch.project, undefined, undefined, openIndex(this.scratch.project));
  }

  async sorted(): Promise<{ due: Proven[]; onOffer: Proven[] }> {
    const situation = await this.situation();
    return sortOut(situation, await prove(situation, await allProposals(situation)));
  }

  async due(): Promise<string[]> {
    return (await this.sorted()).due.map(({ title }) => title);
  }

  async proposal(id = '1'): Promise<Proven> {
    const situation = await this.situation();
    return proveOne(situation, await findProposal(situation, id));
  }

  async answer(text: string, id = '1'): Promise<Proven> {
    await answerQuestion(await this.situation(), await this.proposal(id), text);
    return this.proposal(id);
  }

  async choose(option: OptionId, id = '1'): Promise<Proven> {
    revise(this.scratch.project, (await this.proposal(id)).subject, { option });
    return this.proposal(id);
  }

  async approve(id = '1'): Promise<void> {
    await approve(this.scratch.project, HOST, async () => findProposal(await this.situation(), id));
  }
}

export function missOf(what: string, fix = ''): Miss {
  return { id: 1, request: '', what, fix, times: 1, costly: false, seen: [], mechanisms: [], line: 1 };
}

/** The proposal for a miss that is in no log, so that one reading of a repository serves many. */
export async function proposalFor(situation: Situation, what: string, fix = '', answer?: string): Promise<Proven> {
  const proposal = await proposeForMiss(situation, missOf(what, fix), answer);
  if (!proposal) throw new Error(`"${what}" got no proposal.`);
  return proveOne(situation, proposal);
}

/** A draft in a few words: each guard's kind and what it names, the check's command, the open question, or "rule". */
export function gistOf({ draft, question }: Proven): string {
  const { guards = [], check } = draft ?? {};
  const named = guards.map(({ name, guard }) => {
    const mode = guard.mode && guard.mode !== 'block' ? ` (${guard.mode})` : '';
    switch (guard.kind) {
      case 'paths':
        return `paths ${guard.paths.join(' ')}${guard.only ? ` only ${guard.only}` : ''}${mode}`;
      case 'command':
        return guard.match
          ? name + mode
          : ['command', guard.program, guard.args ?? [], guard.flags ?? []].flat().join(' ') + mode;
      case 'together':
        return `together ${guard.when.join(' ')} with ${guard.also.join(' ')}${mode}`;
      default:
        return name + mode;
    }
  });
  return (
    [...named, ...(check ? [`check ${check.check.run}`] : []), ...(question ? [question.text] : [])].join(', ') ||
    'rule'
  );
}

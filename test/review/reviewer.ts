import assert from 'node:assert/strict';
import { undo } from '../../src/changes/undo';
import { type Overview, readOverview } from '../../src/overview/overview';
import { reject } from '../../src/proposals/decide';
import { reviewHarness } from '../../src/review/review-harness';
import type { Verdict } from '../../src/review/verdict';
import { openIndex } from '../../src/sessions/read-sessions';
import { CONFIG, Desk } from '../proposals/desk';
import { type Files, Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

/** A repository's review, as a person goes through it. */
export class Reviewer extends Desk {
  private count = 0;

  static of(files: Files): Reviewer {
    return new Reviewer(Scratch.repository({ [CONFIG]: { agents: ['claude'] }, ...files }));
  }

  overview(): Promise<Overview> {
    return readOverview(this.scratch.project, undefined, undefined, openIndex(this.scratch.project));
  }

  async verdicts(): Promise<readonly Verdict[]> {
    return (await reviewHarness(await this.overview())).verdicts;
  }

  async words(): Promise<Record<string, string>> {
    return Object.fromEntries((await this.verdicts()).map(({ item, verdict }) => [item, verdict]));
  }

  async on(id: string): Promise<Verdict> {
    return (await this.verdicts()).find(({ item }) => item === id) ?? assert.fail(`${id} has no verdict.`);
  }

  accept(verdict: Verdict): Promise<void> {
    return this.approve(proposalOf(verdict));
  }

  async decline(verdict: Verdict): Promise<void> {
    reject(this.scratch.project, await this.proposal(proposalOf(verdict)));
  }

  async undo(): Promise<void> {
    await undo(this.scratch.project);
  }

  /** A session that starts after all that the test has written so far. */
  asks(prompt: string): Transcript {
    const transcript = new Transcript(this.scratch, `asked-${++this.count}`);
    transcript.at = Date.now() + 60_000 * this.count;
    return transcript.prompt(prompt);
  }
}

function proposalOf({ action, reason }: Verdict): string {
  return action.kind === 'proposal' ? action.proposal : assert.fail(`"${action.title}" is no proposal. ${reason}`);
}

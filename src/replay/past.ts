import { setImmediate } from 'node:timers/promises';
import { type Content, once } from '../effects/effects';
import type { ParseScript } from '../effects/predict';
import type { Guard } from '../guards/schema';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { RecentlyRead } from '../project/recently-read';
import { remembered } from '../project/remembered';
import { rootsOf } from '../sessions/find-transcripts';
import type { SessionIndex } from '../sessions/session-index';
import { commandsIn, type ShellCommand } from '../shell/commands';
import { knownVariables } from '../shell/known-variables';
import { Committed } from './committed';
import { GitObjects } from './git-objects';
import { Worktrees } from './worktrees';

/** The longest that the editor waits for a replay, apart from one guard's look at one call. */
const SLICE_MS = 15;

/** What one pass over the past shares. Its owner closes `objects`. */
export class Past {
  readonly objects: GitObjects;
  readonly committed: Committed;
  readonly worktrees = once(() =>
    Worktrees.read(this.project, [...rootsOf(this.project), ...this.index.summaries.map(({ root }) => root)]),
  );
  /** How often each guard has given up. */
  readonly failures = new Map<Guard, number>();
  /** Sessions run the same few scripts again and again. */
  readonly parserAt = remembered((root): ParseScript => {
    const variables = knownVariables(root);
    return (script, cwd) => this.scripts.get(`${root}\0${cwd}`, script, () => commandsIn(script, cwd, variables));
  });
  private readonly scripts = new RecentlyRead<ShellCommand[]>(2_000_000);
  private sliceEnd = 0;

  constructor(
    readonly project: Project,
    readonly index: SessionIndex,
    readonly signal?: AbortSignal,
  ) {
    this.objects = new GitObjects(project);
    this.committed = new Committed(this.objects);
  }

  /** Works out the texts ahead of their use. One that fails here fails again for the guard that reads it. */
  async load(contents: readonly Content[]): Promise<void> {
    await this.objects.settled(async () => {
      for (const content of contents) {
        await this.pause();
        orNothing(content);
      }
    });
  }

  /** Lets other work run when a slice is used up, and throws once the pass is cancelled. */
  async pause(): Promise<void> {
    if (performance.now() < this.sliceEnd) return;
    await setImmediate();
    this.signal?.throwIfAborted();
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}

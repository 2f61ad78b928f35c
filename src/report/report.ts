import path from 'node:path';
import type { Overview } from '../overview/overview';
import { overviewReader } from '../overview/overview-reader';
import { dayOf } from '../project/dates';
import type { Project } from '../project/project';
import type { Progress } from '../sessions/digest-all';
import { costSection } from './cost';
import { driftSection } from './drift';
import { evalsSection } from './evals';
import { itemsSection } from './items';
import { loopsSection } from './loops';
import { repeatsSection } from './repeats';
import { shareable } from './shareable';

const VERSION = 1;

/** In the page's order. Each has a file of the same name in page/, which draws it. */
const SECTIONS = {
  repeats: repeatsSection,
  items: itemsSection,
  evals: evalsSection,
  loops: loopsSection,
  cost: costSection,
  drift: driftSection,
};

export type EverySection = {
  readonly [Name in keyof typeof SECTIONS]: NonNullable<Awaited<ReturnType<(typeof SECTIONS)[Name]>>>;
};

/** Loops have a section only once one has run. */
type Sections = Omit<EverySection, 'loops'> & Partial<Pick<EverySection, 'loops'>>;

/** Plain data of a bounded size, with no text from a transcript and with secrets masked. */
export interface Report {
  readonly version: typeof VERSION;
  /** The name of its folder. */
  readonly project: string;
  readonly day: string;
  /** There is no miss, no item, no eval, no run and no measure of drift. */
  readonly isEmpty: boolean;
  readonly sections: Sections;
}

export async function reportOf(overview: Overview, signal?: AbortSignal): Promise<Report> {
  // One after another, so that a later section finds the replay that an earlier one has cached.
  const entries = [];
  for (const [name, read] of Object.entries(SECTIONS)) entries.push([name, await read(overview, signal)] as const);
  const sections = Object.fromEntries(entries.filter(([, section]) => section)) as unknown as Sections;
  const report: Report = {
    version: VERSION,
    project: path.basename(overview.project.root),
    day: dayOf(),
    isEmpty:
      !sections.loops &&
      overview.log.problems.every(({ severity }) => severity !== 'error') &&
      overview.log.misses.length +
        overview.items.length +
        sections.drift.measures.length +
        sections.evals.runs.length ===
        0,
    sections,
  };
  return shareable(report, overview.project.root);
}

export function reportReader(project: Project, progress: Progress): () => Promise<Report> {
  const read = overviewReader(project);
  return async () => reportOf(await read(progress), progress.signal);
}

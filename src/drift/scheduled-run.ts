import path from 'node:path';
import { readAccepted } from '../config/accepted';
import { inForce } from '../config/in-force';
import { readConfig } from '../config/read-config';
import type { Project } from '../project/project';
import type { Measure } from './measure';
import { measuresOf, unmeasured } from './measures/measures';
import { type DriftRun, runDrift, type RunOptions } from './run-drift';
import type { Schedule } from './schedule';

/** The project's tools that a run would start, for the person who turns the schedule on. */
export function toolsInUse(project: Project): string[] {
  return measuresOf(readConfig(project)).flatMap((measure) => toolOf(project, measure) ?? []);
}

/** Starts only what a person has accepted. The rest is "not measured". */
export function runScheduled(project: Project, { tools }: Schedule, options: RunOptions): Promise<DriftRun> {
  const config = readConfig(project);
  const { waiting } = inForce(config, readAccepted(project));
  const unaccepted = new Set(
    waiting.flatMap(({ section, id }) => (section === 'guards' ? [] : section === 'checks' ? `check/${id}` : id)),
  );
  const measures = measuresOf(config).map((measure) => {
    if (unaccepted.has(measure.id)) return unmeasured(measure.id, 'its command waits for you to accept it');
    const tool = toolOf(project, measure);
    if (tool === undefined || tools.includes(tool)) return measure;
    return unmeasured(measure.id, `${tool} is new, and runs once you turn the schedule on again`);
  });
  return runDrift(project, measures, options);
}

function toolOf(project: Project, { tool, settings }: Measure): string | undefined {
  return tool?.(project, path.resolve(project.root, settings.cwd ?? ''));
}

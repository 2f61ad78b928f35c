import { OWN_RUN_VARIABLE, UNATTENDED_VARIABLE } from '../agents/formats/hook-dialect';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import { type Lesson, LessonReader } from './read-lessons';

/** The variable which says that no person is there, if any. */
export function signOfUnattended(): string | undefined {
  return [UNATTENDED_VARIABLE, OWN_RUN_VARIABLE, 'CI'].find((name) => !/^(?:|0|false)$/i.test(process.env[name] ?? ''));
}

export function quarantined(project: Project): Lesson[] {
  return new LessonReader(project).read().filter(({ isQuarantined }) => isQuarantined);
}

/** By its name or its path. */
export function quarantinedAs(project: Project, given: string): Lesson {
  const waiting = quarantined(project);
  const [only, ...more] = waiting.filter(({ name, path }) => [name, `${name}.md`, path].includes(given));
  if (only && more.length === 0) return only;
  if (only)
    throw new MisslogError(
      `"${given}" could be ${listed(
        [only, ...more].map(({ path }) => path),
        'or',
      )}. Give the path.`,
    );
  const names = waiting.slice(0, 10).map(({ name }) => name);
  throw new MisslogError(
    names.length > 0
      ? `"${given}" is not in quarantine. Waiting there: ${names.join(', ')}.`
      : 'Nothing is in quarantine.',
  );
}

import path from 'node:path';
import * as z from 'zod';
import type { Check } from '../checks/schema';
import { readConfig } from '../config/read-config';
import { readFreshRules } from '../gate/fresh-rules';
import { kindOf } from '../guards/guards';
import type { Item } from '../harness/item';
import { scanHarness } from '../harness/scan';
import { quarantineOf, withoutFrontMatter } from '../lessons/lesson';
import { readMissLog } from '../misses/read-log';
import { isFolder } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { absolutePath, isInside, realPath, relativePath } from '../project/paths';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { checkApplies, guardApplies, steeringApplies } from './applies-to';
import { mentionsOf } from './mentions';
import { missJson } from './miss-json';
import { pathInProject, tool, words } from './tool';

export const rulesForPathTool = tool({
  name: 'rules-for-path',
  description:
    'Gives what to know before you change a file or folder: the guards, checks and steering that apply to it, and the past misses and lessons about it.',
  input: z.object({ path: words('A file or folder from the root. It need not exist yet.') }),
  async answer({ path: given }, knowledge) {
    const { project } = knowledge;
    // Guards judge the file that a link leads to.
    const real = realPath(path.join(project.root, pathInProject(project, given)));
    const place = { path: relativePath(project.root, real) || '.', isFolder: isFolder(real) || given.endsWith('/') };
    const { rules, flaw } = readFreshRules(project);
    const guards = rules.guards.filter(([, guard]) => guardApplies(guard, place));
    const checks = [...rules.checks].filter(([, check]) => checkApplies(check, place));
    const config = readConfig(project);
    const unaccepted = new Set(rules.waiting.flatMap(({ section, id }) => (section === 'checks' ? id : [])));
    const waiting = [...config.checks].filter(([id, check]) => unaccepted.has(id) && checkApplies(check, place));
    const steering = (await scanHarness(project))
      .filter((item) => item.kind === 'steering' && steeringApplies(item, place))
      .toSorted((a, b) => Number(a.applies === 'always') - Number(b.applies === 'always'));

    // A mechanism that applies everywhere says nothing of this path.
    const elsewhere = { path: '\0', isFolder: false };
    const narrow = new Set([
      ...guards.filter(([, guard]) => !guardApplies(guard, elsewhere)).map(([id]) => id),
      ...[...checks, ...waiting].filter(([, check]) => !checkApplies(check, elsewhere)).map(([id]) => id),
      ...steering.filter((item) => !steeringApplies(item, elsewhere)).map(({ id }) => id),
    ]);
    const mentions = await mentionsOf(project, place);
    const misses = readMissLog(project, config.log).misses.filter(
      ({ request, what, fix, mechanisms }) =>
        [request, what, fix].some(mentions) || mechanisms.some(({ item }) => narrow.has(item)),
    );
    return {
      path: place.path,
      guards: guards.map(([id, guard]) => {
        const { kind, mode, fix = kindOf(guard).defaultFix } = guard;
        return { id, kind, mode, rule: kindOf(guard).describe(guard), fix };
      }),
      checks: checks.map(checkJson),
      checksWaitingForAcceptance: waiting.length > 0 ? waiting.map(checkJson) : undefined,
      misses: misses.toSorted((a, b) => b.times - a.times).map(missJson),
      lessons: knowledge
        .lessons()
        .filter(({ content }) => mentions(content))
        .map(({ name, kind, title, status, path }) => ({ name, kind, title, status, path })),
      steering: steering.map((item) => {
        const { id, applies, agents } = item;
        return { path: id, applies, agents, text: textOf(project, item) };
      }),
      problem: flaw,
    };
  },
});

function checkJson([id, { run, cwd, on, fix }]: readonly [string, Check]): object {
  return { id, run, cwd, on, fix };
}

/** Steering can link to or import any file. Only the repository's own are served, and none from quarantine. */
function textOf({ root }: Project, item: Item): string | undefined {
  const file = realPath(absolutePath(root, item.path));
  if (!isInside(root, file) || isInside(realPath(path.join(root, '.git')), file) || quarantineOf(root)(file))
    return undefined;
  return withoutFrontMatter(orNothing(() => readText(file)) ?? '').trim();
}

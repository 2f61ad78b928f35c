// The brief and the lessons of a step's artefact go into the project's memory.
import { applyPlan } from '../../changes/journal';
import { maskSecrets } from '../../inbox/mask-secrets';
import { OWN_MEMORY, SHELVES } from '../../lessons/lesson';
import { planLesson, slugOf } from '../../lessons/plan-lesson';
import { signOfUnattended } from '../../lessons/quarantine';
import { dayOf } from '../../project/dates';
import { messageOf, MisslogError } from '../../project/errors';
import { type Plan, planFile } from '../../project/plan';
import { oneLine } from '../../project/wording';
import { asProse } from '../../skills/prose';
import type { StepContext } from '../engine/context';
import type { Artefacts } from './artefacts';
import { closingDecision } from './decide';
import type { Stage } from './stage-schema';

const MOST_LESSONS = 5;
const HEADING =
  /^(?:#{1,6} +|(?=\*\*))\W*(?:\d\W+)?(?:updated |new |final )?(verdicts?|brief|lessons?)(?: learned)?[*:\s]*$/i;

export async function remember(context: StepContext<Stage>, artefacts: Artefacts): Promise<void> {
  const { project, id, run, step, note } = context;
  const text = await maskSecrets(artefacts.textOf(artefacts.find(step.writes)));
  const keep = async (planned: () => Plan | Promise<Plan>) => {
    try {
      const plan = await planned();
      if (plan.edits.length > 0) await applyPlan(project, plan);
      for (const { path } of plan.edits) note(`Kept in ${path}`);
    } catch (error) {
      if (!(error instanceof MisslogError)) throw error;
      note(`Not kept: ${messageOf(error)}`);
    }
  };

  // A trivial change has no brief to update.
  const earlier = artefacts.current('brief');
  const isSkipped = !earlier && step.reads.includes('brief');
  const brief = isSkipped
    ? ''
    : sectionOf(text, 'brief') || (earlier && (await maskSecrets(artefacts.textOf(earlier))));
  if (brief) {
    const title = oneLine(await maskSecrets(run.task), 120) || run.flow.name;
    const file = `${OWN_MEMORY}/${SHELVES.brief}/${[slugOf(title), id.slice(-4)].filter(Boolean).join('-')}.md`;
    const content = [
      '---',
      'type: brief',
      'status: implemented',
      `created: ${dayOf()}`,
      '---',
      '',
      `# Brief: ${asProse(title)}`,
      '',
      brief.trim(),
      '',
    ];
    await keep(() => ({ title: 'Keep a brief', edits: planFile(project, file, () => content.join('\n')) }));
  }
  const isQuarantined = closingDecision(run, artefacts)?.action !== 'approve' || signOfUnattended() !== undefined;
  for (const lesson of lessonsIn(sectionOf(text, 'lesson')))
    await keep(() => planLesson(project, { ...lesson, isQuarantined }));
}

/** A brief has headings of its own, so only one of ours ends a section. */
function sectionOf(text: string, name: string): string {
  let isInside = false;
  const lines = text.split('\n').filter((line) => {
    const heading = HEADING.exec(line)?.[1];
    if (heading) isInside = heading.toLowerCase().startsWith(name);
    return isInside && !heading;
  });
  return lines.join('\n').trim();
}

function lessonsIn(section: string): { fact: string; details: string }[] {
  const [list = ''] = section.split(/^#/m);
  return [...list.matchAll(/^(?:[-*+•]|\d+[.)]) +(.+(?:\n[ \t]+\S.*)*)/gm)]
    .map(([, item = '']) => oneLine(item.replaceAll('**', '')))
    .filter((item) => !/^\W*(?:none|nothing|n\/a|no (?:new )?lessons?)\W*$/i.test(item))
    .slice(0, MOST_LESSONS)
    .map((item) => {
      const [fact = item, ...details] = item.length > 200 ? item.split(/(?<=[.!?]) /) : [item];
      return { fact, details: details.join(' ') };
    });
}

import { applyPlan } from '../changes/journal';
import { agentsInUse } from '../config/detect-agents';
import { readConfig } from '../config/read-config';
import { isTimeToOfferSkill, planLessonsSkill } from '../lessons/lessons-skill';
import { planLesson, planRelease } from '../lessons/plan-lesson';
import { quarantinedAs, signOfUnattended } from '../lessons/quarantine';
import { changeFiles } from '../project/apply-plan';
import { MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import type { Project } from '../project/project';
import { addSkillIfAgreed } from './apply-if-agreed';
import { command } from './command';
import { filesJson } from './json';
import { changedFileLines, editLines } from './lines';

const UNDO = '"misslog undo" reverses it.';

export const recordCommand = command({
  usage: 'record <fact...>',
  summary: 'record one fact as a committed lesson',
  options: {
    '--details <text>': 'the cause, or what worked',
    '--tags <tags>': 'topics, separated by commas',
    '--quarantine': 'hold it back until a person releases it, as also happens without a terminal and in CI',
  },
  example: 'misslog memory record "The API tests need TZ=UTC" --tags tests',

  async run({ project, terminal, args, options }) {
    const { details, tags, quarantine } = options;
    const lesson = { fact: args.join(' '), details, tags: tags?.split(',') };
    const isQuarantined = quarantine === true || signOfUnattended() !== undefined || !terminal.canAsk;
    const plan = await planLesson(project, { ...lesson, isQuarantined });
    const path = plan.edits[0]?.path;
    const json = { path, isQuarantined, files: filesJson(plan) };
    if (isQuarantined) {
      await changeFiles(project, (apply) => apply(plan));
      return {
        json,
        lines: ['The lesson waits in quarantine until a person runs:', `  misslog memory release ${path}`],
      };
    }
    // Some agents run commands in a real terminal, so having one is no proof of a person.
    await terminal.requireConsent(`Add ${path} to the lessons that agents read?`);
    await applyPlan(project, plan);
    return {
      json,
      lines: ['Recorded the lesson.', ...changedFileLines(plan), UNDO, ...(await skillOffer(project, plan))],
    };
  },
});

export const releaseCommand = command({
  usage: 'release <name>',
  summary: 'read a lesson or brief that waits in quarantine, and let agents have it',
  example: 'misslog memory release the-api-tests-need-tz-utc',

  async run({ project, terminal, args: [name = ''] }) {
    const sign = signOfUnattended();
    if (sign) throw new MisslogError(`Only a person may release a lesson, and ${sign} says that this run has none.`);
    const lesson = quarantinedAs(project, name);
    const plan = await planRelease(project, lesson);
    terminal.say(editLines(plan.edits.slice(0, 1)));
    await terminal.requireConsent(`${plan.title}?`);
    await applyPlan(project, plan);
    return {
      json: { path: plan.edits[0]?.path, files: filesJson(plan) },
      lines: [`Released "${lesson.name}".`, ...changedFileLines(plan), UNDO, ...(await skillOffer(project, plan))],
    };
  },
});

export const lessonsSkillCommand = command({
  usage: 'skill',
  summary: 'add a skill that tells agents to consult the lessons first, and how to run the checks',
  example: 'misslog memory skill',

  async run({ project, terminal }) {
    const plan = await planLessonsSkill(project, agentsInUse(project, readConfig(project)));
    await addSkillIfAgreed({ project, terminal }, plan);
    return { json: { files: filesJson(plan) }, lines: ['Added the skill.', ...changedFileLines(plan), UNDO] };
  },
});

async function skillOffer(project: Project, plan: Plan): Promise<string[]> {
  const offer = '"misslog memory skill" adds a skill that tells agents to consult the lessons first.';
  return (await isTimeToOfferSkill(project, plan)) ? [offer] : [];
}

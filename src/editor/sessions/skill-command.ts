import { draftSkill } from '../../skills/draft-skill';
import { faultInName, planSkill } from '../../skills/plan-skill';
import type { CommandContext } from '../commands/command-context';
import { askText } from '../display/ask';
import { previewAndApply } from '../plans/preview-and-apply';
import { chooseSession } from './session-commands';

export async function makeSkill(context: CommandContext): Promise<void> {
  const { repository } = context;
  const exchange = context.exchange ?? (await chooseSession(context));
  if (!exchange) return;
  const { project, log, agents } = await repository.current();
  const draft = await draftSkill(repository.sessions.index, exchange, log.misses);
  const name = await askText({
    title: 'Make a Skill from This Session',
    prompt: 'Name it for the kind of task. Some agents choose a skill by its name alone.',
    value: draft.name,
    flawIn: (typed) => faultInName(project, typed),
  });
  if (name === undefined) return;
  const plan = await planSkill(project, { ...draft, name }, agents.length > 0 ? agents : [exchange.agent]);
  await previewAndApply(context, plan);
}

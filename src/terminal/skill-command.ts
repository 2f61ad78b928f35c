import { readConfig } from '../config/read-config';
import { readMissLog } from '../misses/read-log';
import { openIndex, sessionsOf } from '../sessions/read-sessions';
import { agentsInUse } from '../config/detect-agents';
import { draftSkill } from '../skills/draft-skill';
import { planSkill } from '../skills/plan-skill';
import { addSkillIfAgreed } from './apply-if-agreed';
import { command } from './command';
import { filesJson } from './json';
import { changedFileLines } from './lines';
import { sessionWithId } from './session-commands';

export const skillCommand = command({
  usage: 'skill <session>',
  summary: 'make a skill from a session that went well',
  options: { '--name <name>': "the skill's name, in place of one made from the request" },
  example: 'misslog skill 3f2a --name add-migration',

  async run({ project, terminal, args: [id = ''], options, signal, host }) {
    const index = await openIndex(project, { signal, dist: host.dist });
    const { agent, id: session } = sessionWithId(sessionsOf(index), id);
    const config = readConfig(project);
    const draft = await draftSkill(index, { agent, session }, readMissLog(project, config.log).misses);
    const { name = draft.name } = options;
    const agents = agentsInUse(project, config);
    const plan = await planSkill(project, { ...draft, name }, agents.length > 0 ? agents : [agent]);
    await addSkillIfAgreed({ project, terminal }, plan);
    return {
      json: { name, description: draft.description, misses: draft.misses, files: filesJson(plan) },
      lines: [`Added the skill "${name}".`, ...changedFileLines(plan), '"misslog undo" reverses it.'],
    };
  },
});

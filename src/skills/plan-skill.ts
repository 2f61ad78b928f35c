import path from 'node:path';
import { stringify } from 'yaml';
import { agentNames } from '../agents/agents';
import { SKILL_FILE } from '../agents/formats/source';
import { MisslogError } from '../project/errors';
import { entryAt } from '../project/file-kind';
import { appendLines } from '../project/lines';
import type { Plan } from '../project/plan';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import type { SkillDraft } from './draft-skill';
import { fewestReaching, skillFolders } from './skill-folders';

const MAX_NAME = 64;

/** Why a new skill cannot have this name, if so. */
export async function faultInName({ root }: Project, name: string): Promise<string | undefined> {
  if (!/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name) || name.length > MAX_NAME)
    return `A skill's name has up to ${MAX_NAME} lowercase letters, digits and single hyphens between them.`;
  const taken = (await skillFolders(root)).find((folder) => entryAt(path.join(root, folder.path, name)));
  return taken && `There is already a skill in ${taken.path}/${name}. Give this one another name.`;
}

/** Writes the same file into as few folders as reach the agents. */
export async function planSkill(project: Project, draft: SkillDraft, agents: readonly string[]): Promise<Plan> {
  const { name, description, body } = draft;
  const fault = await faultInName(project, name);
  if (fault) throw new MisslogError(fault);
  const folders = fewestReaching(project.root, await skillFolders(project.root), agents);
  const unreached = agents.filter((id) => !folders.some(({ readers }) => readers.includes(id)));
  if (unreached.length > 0)
    throw new MisslogError(`The skills of ${listed(agentNames(unreached))} are kept outside the repository.`);
  const frontMatter = ['---', stringify({ name }).trim(), `description: ${JSON.stringify(description)}`, '---', ''];
  const lines = body.filter((line, index) => line !== '' || Boolean(body[index + 1]));
  const after = appendLines('', [...frontMatter, ...lines]);
  return {
    title: `Add the skill "${name}"`,
    edits: folders.map((folder) => ({ path: `${folder.path}/${name}/${SKILL_FILE}`, before: null, after })),
  };
}

import path from 'node:path';
import { AGENTS } from '../agents/agents';
import type { Config } from './read-config';
import { entryAt } from '../project/file-kind';
import type { Project } from '../project/project';

/** The config's agents; before set-up, those with files in the project; failing that, those that this user has. */
export function agentsInUse(project: Project, config: Config): readonly string[] {
  if (config.agents.length > 0) return config.agents;
  const inProject = AGENTS.filter(({ markers }) => markers.some((marker) => entryAt(path.join(project.root, marker))));
  const agents = inProject.length > 0 ? inProject : AGENTS.filter((agent) => entryAt(agent.homeFolder()));
  return agents.map((agent) => agent.id);
}

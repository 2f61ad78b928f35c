import { agentById, AGENTS } from '../../agents/agents';
import { LAUNCHER_PATH } from '../../agents/formats/hook-dialect';
import { orNothing } from '../../project/or-nothing';
import { type Files, textIn } from './files';

/** Whether an arm has Misslog's hooks for this agent, or for any where the id names none. */
export function hasOurHooks(files: Files | undefined, id: string): boolean {
  if (!files?.get(LAUNCHER_PATH)) return false;
  const agent = agentById(id);
  return AGENTS.some(({ hooks }) => {
    const isLoaded = !agent || agent.hooks === hooks || agent.hooks?.alsoLoads?.includes(hooks?.files.shared ?? '');
    const runsOurs = (file: string) => orNothing(() => hooks?.runsOurHooks(textIn(files, file) ?? ''));
    return isLoaded && Object.values(hooks?.files ?? {}).some(runsOurs);
  });
}

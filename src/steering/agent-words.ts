import { AGENTS } from '../agents/agents';

/** What people call an agent, as a pattern's alternatives. */
export const AGENT_WORDS = [...new Set(AGENTS.flatMap(({ id, name }) => [name.toLowerCase(), id]))].join('|');

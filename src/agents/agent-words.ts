import { AGENTS } from './agents';

/** What people call an agent, as a pattern's alternatives. */
export const AGENT_WORDS = [...new Set(AGENTS.flatMap(({ id, name }) => [name.toLowerCase(), id]))].join('|');

/** What they call a steering file, which is named after its agent or is shared. */
export const STEERING_FILE_WORDS = String.raw`(?:agents|${AGENT_WORDS})\.md`;

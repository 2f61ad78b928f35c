import { eventsIn, type Headless } from '../formats/headless';
import { fieldsOf, textOf } from '../formats/payload';

export const codexHeadless: Headless = {
  program: 'codex',
  provider: 'OpenAI',
  signIn: 'codex login',
  asking: {
    args: ['exec', '--json', '--sandbox=read-only', '--skip-git-repo-check', '--ephemeral', '-'],
  },
  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    const message = events.map(({ item }) => fieldsOf(item)).findLast(({ type }) => type === 'agent_message');
    const failure = events.find(({ type }) => type === 'turn.failed');
    return { answer: textOf(message?.text), error: textOf(fieldsOf(failure?.error).message) };
  },
};

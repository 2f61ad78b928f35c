import { eventsIn, type Headless } from '../formats/headless';
import { fieldsOf, textOf } from '../formats/payload';

export const copilotHeadless: Headless = {
  program: 'copilot',
  provider: 'GitHub',
  signIn: 'copilot login',
  asking: { args: ['--output-format=json', '--available-tools=view'] },
  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    const last = (wanted: string) => fieldsOf(events.findLast(({ type }) => type === wanted)?.data);
    return { answer: textOf(last('assistant.message').content), error: textOf(last('session.error').message) };
  },
};

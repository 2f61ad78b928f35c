import { eventsIn, type Headless } from '../formats/headless';
import { fieldsOf, textOf } from '../formats/payload';

export const kiroHeadless: Headless = {
  program: 'kiro-cli',
  provider: 'Amazon Web Services',
  signIn: 'kiro-cli login',
  asking: { args: ['chat', '--v3', '--no-interactive', '--output-format', 'stream-json'] },
  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    const last = (wanted: string) => fieldsOf(events.findLast(({ type }) => type === wanted)?.data);
    return { answer: textOf(last('runFinished').finalText), error: textOf(last('runError').message) };
  },
};

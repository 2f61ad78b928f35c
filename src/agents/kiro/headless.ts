import { eventsIn, type Headless, lastData } from '../formats/headless';
import { type Fields, fieldsOf, textOf } from '../formats/payload';

/** Trusting no tool is not enough, as the person's own rules may allow some. A denial outranks those. */
const AGENT = {
  name: 'misslog-asking',
  description: 'Answers one question for Misslog.',
  tools: [],
  includeMcpJson: false,
  permissions: { rules: [{ capability: 'all', effect: 'deny' }] },
};

export const kiroHeadless: Headless = {
  program: 'kiro-cli',
  provider: 'Amazon Web Services',
  signIn: 'kiro-cli login',

  asking: () => ({
    args: [
      'chat',
      '--v3',
      '--no-interactive',
      '--output-format=stream-json',
      `--agent=${AGENT.name}`,
      '--trust-workspace',
      '--trust-tools=',
    ],
    files: { [`.kiro/agents/${AGENT.name}.json`]: JSON.stringify(AGENT) },
  }),

  outcomeOf(stdout) {
    const events = eventsIn(stdout);
    const { status, stopReason, finalText, finalTextTruncated } = lastData(events, 'runFinished');
    return {
      answer: finalTextTruncated ? streamedText(events) : textOf(finalText),
      error: textOf(lastData(events, 'runError').message, status === 'error' && (stopReason ?? status)),
    };
  },
};

function streamedText(events: readonly Fields[]): string {
  return events
    .map(({ data }) => fieldsOf(fieldsOf(data).update))
    .filter(({ sessionUpdate }) => sessionUpdate === 'agent_message_chunk')
    .map(({ content }) => textOf(fieldsOf(content).text))
    .join('');
}

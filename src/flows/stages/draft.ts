// A read-only step: its artefact is its agent's last message.
import { listed } from '../../project/wording';
import { withoutThinking } from '../../runners/runner';
import { callAgent } from '../engine/call-agent';
import { Halt, type StepContext } from '../engine/context';
import { bullets, composePrompt, fenced, type PromptPart } from '../engine/prompt';
import type { Artefacts } from './artefacts';
import { readArtefact } from './read-artefact';
import { GATES, readGates } from './read-gates';
import type { Stage } from './stage-schema';

const ASKED_AGAIN = 2;
const OF_TENANTS = /tenan(?:t|cy)|\b(?:org|organi[sz]ation|account|workspace)_?id\b/i;

const GATE_FORM = `Judge each gate on a line of its own, as "<gate>: <PASS, FAIL or N/A> - <reason>".
${bullets(GATES.map(({ gate, asks }) => `${gate}. ${asks}`))}`;
const FINDING_FORM = `List each finding as "- [<severity>] <file>:<line> <what is wrong, and the fix>".
A blocker breaks something or is unsafe. A major finding must be fixed before this is done. The others are minor, or a nit.
Leave out what has been fixed. With nothing to report, write the line "No findings."`;
const LAST_WORDS = 'Change no file. Your last message is kept as it is, and is all that later steps see of your work.';

/** One more version of the step's artefact. What it lacks is asked for again, and then the run halts. */
export async function draft(context: StepContext<Stage>, artefacts: Artefacts): Promise<void> {
  const { step, run, visit } = context;
  const material = [run.task, ...(context.handed ?? []).map(({ text }) => readGates(text).rest)];
  const hasTenants = material.some((text) => OF_TENANTS.test(text));
  const ask = async (more: readonly PromptPart[]) => {
    const prompt = await composePrompt(context, [
      ...ownParts(context),
      { title: 'Gates', text: step.gates ? GATE_FORM : '' },
      { title: 'Findings', text: step.sendBack ? FINDING_FORM : '' },
      ...more,
      { title: 'Your answer', text: LAST_WORDS },
    ]);
    const [work, written] = await context.tree.writtenDuring(() =>
      callAgent(context, { round: visit.calls.length + 1, role: 'write', prompt }),
    );
    if (written.length > 0)
      throw new Halt(
        'blocked',
        `${listed(written.slice(0, 5))} changed while "${step.id}" was only to read. See to that, and resume.`,
      );
    if (work.ending !== 'done') throw new Halt('blocked', `The agent of "${step.id}" did not finish.`);
    // A command may print its prompt, whose artefacts hold verdicts of their own.
    return withoutThinking(work.message.split(LAST_WORDS).at(-1) ?? '');
  };

  let text = await ask([]);
  let reading = readArtefact(step, text, hasTenants);
  for (let again = 0; reading.lacks && again < ASKED_AGAIN; again++) {
    const answer = await ask([
      { title: 'Your answer so far', text: fenced(text) },
      {
        title: 'What is missing',
        text: `Your answer lacks ${reading.lacks}. Give only that. It is added to the rest.`,
      },
    ]);
    // Words such as "I could not read it" would leave a review unreadable, whatever is added to them.
    const isWhole = step.sendBack && !reading.findings && !readArtefact(step, answer, hasTenants).lacks;
    text = isWhole || answer.includes(text.trim()) ? answer : `${text.trimEnd()}\n\n${answer}`;
    reading = readArtefact(step, text, hasTenants);
  }
  await artefacts.add(
    { artefact: step.writes, step: step.id, visit: run.visits.length - 1, by: 'agent', ...reading },
    text,
  );
  await artefacts.save();
  if (reading.lacks)
    throw new Halt('blocked', `After ${ASKED_AGAIN + 1} tries, "${step.writes}" still lacks ${reading.lacks}.`);
}

export function ownParts({ step, run }: StepContext<Stage>): PromptPart[] {
  const sender = run.visits.at(-2);
  return [
    { title: 'Why this work came back', text: sender?.state === 'go-to' ? (sender.reason ?? '') : '' },
    { title: `Your step: ${step.id}`, text: step.prompt ?? '' },
  ];
}

import path from 'node:path';
import { messageOf, MisslogError } from '../project/errors';
import { displayPath, realPath } from '../project/paths';
import { counted } from '../project/wording';
import { answerQuestion } from '../proposals/answer';
import { proposeForRules } from '../proposals/for-rules';
import { optionCalled } from '../proposals/options';
import type { Proposal } from '../proposals/proposal';
import { allProposals, findProposal, sortOut } from '../proposals/proposals';
import { editableDraft, revise, startOver } from '../proposals/revisions';
import type { Situation } from '../proposals/situation';
import type { RunnerChoice } from '../runners/runners';
import { command, type Invocation } from './command';
import { paragraphs, problemLine, toned } from './lines';
import { proveAloud, showProposal, situationOf } from './proposal-output';

interface Options extends RunnerChoice {
  readonly answer?: string;
  readonly choose?: string;
  readonly edit?: boolean;
  readonly reset?: boolean;
}

export const proposeCommand = command({
  usage: 'propose [miss...]',
  summary: 'show the proposals that are due, or those for the misses, proposals or steering (FILE[:LINE]) named',
  options: {
    '--rules': 'also show the guards for written rules that no session has broken',
    '--answer <text>': "answer the proposal's question",
    '--choose <option>': "take another of the proposal's options, or for a rule flow:FLOW or step:FLOW/STEP",
    '--edit': 'write the draft to a file, which you can then edit',
    '--reset': 'forget your answers, choices and edits',
    '--agent <id>': 'draft with this agent, which may only read',
    '--agent-command <command>': 'draft with a program that reads the prompt on stdin',
    '--model <server:name>': 'draft with ollama:NAME or lmstudio:NAME',
  },
  example: 'misslog propose 4 --answer db/seed',
  async run(invocation) {
    const { args } = invocation;
    const { rules, ...changes } = invocation.options;
    let situation = await situationOf(invocation);
    let revised: Revised = {};
    if (Object.keys(changes).length > 0) {
      const [proposal, second] = await named(situation, args);
      if (!proposal || second) throw new MisslogError('Name the one miss or proposal that this is for.');
      revised = await reviseAsTold(invocation, situation, proposal, changes);
      situation = await situationOf(invocation, situation.index);
    }
    const proven = await proveAloud(
      invocation,
      situation,
      args.length > 0 ? await named(situation, args) : await allProposals(situation),
    );
    const { due, onOffer } = args.length > 0 ? { due: proven, onOffer: [] } : sortOut(situation, proven);
    const shown = await Promise.all([...due, ...(rules ? onOffer : [])].map((each) => showProposal(each)));
    const none = [
      'No proposals. One comes when a miss happens again, or was costly.',
      ...situation.log.problems.map(problemLine),
    ];
    const { error, file } = revised;
    const closing = [
      !rules &&
        onOffer.length > 0 &&
        `A guard can enforce ${counted(onOffer.length, 'written rule')} that no session has broken: misslog propose --rules`,
      file && `Edit ${file}, and the proposal follows it.`,
      error && toned('red', `${error} The draft above is unchanged.`),
    ].flatMap((line) => (line ? ['', line] : []));
    return {
      json: { proposals: shown.map(({ json }) => json), draftFile: file, error },
      lines: [...(shown.length > 0 ? paragraphs(shown.map(({ lines }) => lines)) : none), ...closing],
      exitCode: error ? 2 : 0,
    };
  },
});

async function named(situation: Situation, args: readonly string[]): Promise<Proposal[]> {
  const found = args.map(async (name) => {
    const [, file = '', line] = /^(.*?)(?::(\d+))?$/.exec(name) ?? [];
    const shown = [process.cwd(), situation.project.root].map((from) =>
      displayPath(situation.project.root, realPath(path.resolve(from, file))),
    );
    if (!situation.items.some((item) => item.kind === 'steering' && shown.includes(item.path)))
      return [await findProposal(situation, name)];
    const isAt = (first: number, last: number) => line === undefined || (first <= Number(line) && Number(line) <= last);
    const proposals = await proposeForRules(
      situation,
      (rule) => shown.includes(rule.item.path) && isAt(rule.line, rule.endLine),
    );
    if (proposals.length === 0) throw new MisslogError(`${name} holds no rule that a new guard could enforce.`);
    return proposals;
  });
  return (await Promise.all(found)).flat();
}

interface Revised {
  readonly file?: string;
  /** Why the model gave no draft. */
  readonly error?: string;
}

async function reviseAsTold(
  invocation: Invocation,
  situation: Situation,
  proposal: Proposal,
  changes: Options,
): Promise<Revised> {
  const { project } = situation;
  const { answer, choose, edit, reset, ...runner } = changes;
  if ([answer, choose, edit, reset, Object.values(runner)[0]].filter((each) => each !== undefined).length > 1)
    throw new MisslogError('Make one change to a proposal at a time.');
  if (reset) startOver(project, proposal.subject);
  if (answer !== undefined) await answerQuestion(situation, proposal, answer);
  if (choose !== undefined) revise(project, proposal.subject, { option: optionCalled(project, proposal, choose) });
  if (edit) return { file: await editableDraft(project, proposal) };
  return Object.keys(runner).length > 0 ? askModel(invocation, situation, proposal, runner) : {};
}

async function askModel(
  { terminal, signal }: Invocation,
  situation: Situation,
  proposal: Proposal,
  choice: RunnerChoice,
): Promise<Revised> {
  const [{ textToSend }, { drafterFor, draftWithModel, questionFor }] = await Promise.all([
    import('../runners/runner'),
    import('../proposals/model-draft'),
  ]);
  const [runner, question] = await Promise.all([
    drafterFor(situation.project, choice),
    questionFor(situation, proposal),
  ]);
  terminal.say([`This would be sent to ${runner.destination}:`, '', textToSend(question), '']);
  await terminal.requireConsent(`Send it to ${runner.name}?`);
  try {
    await draftWithModel(situation, proposal, runner, { ...question, signal });
    return {};
  } catch (error) {
    if (!(error instanceof MisslogError)) throw error;
    return { error: messageOf(error) };
  }
}

// What the session behind a miss says of the task that went wrong.
import { topicOf } from '../../inbox/topic';
import type { Miss } from '../../misses/entries';
import { askGit } from '../../project/git';
import type { Project } from '../../project/project';
import { turnsBehind } from '../../replay/past-calls';
import { Worktrees } from '../../replay/worktrees';
import { isPersons } from '../../sessions/fold';
import { transcriptsOf, withTurns } from '../../sessions/read-sessions';
import type { TurnLink } from '../../sessions/session';
import type { SessionIndex } from '../../sessions/session-index';
import { readWholeTranscript } from '../../sessions/whole-transcript';

const GO_AHEAD =
  /^\W*(?:(?:y(?:es|ep)|ok(?:ay)?|sure|please|thanks|go|on|ahead|do|it|that|continue|proceed|sounds|looks|good)\b\W*)+$/i;

export interface MissSession {
  /** The turn in which the work was asked for. */
  readonly link: TurnLink;
  /** Not yet masked. */
  readonly request: string;
  readonly at: number;
  /** HEAD at that time, where git still has it. */
  readonly commit?: string;
  /** Those that the agent wrote, up to the miss. */
  readonly files: readonly string[];
}

/** The latest of the row's links whose session is on this machine. */
export async function sessionBehind(
  project: Project,
  index: SessionIndex,
  { links = [] }: Miss,
): Promise<MissSession | undefined> {
  const wrong = links.flatMap(({ url }) => turnsBehind(index, url).slice(0, 1)).at(-1);
  if (!wrong) return undefined;
  const session = withTurns(index).find(({ agent, id }) => agent === wrong.agent && id === wrong.session);
  const turns = session?.turns.slice(0, wrong.turn) ?? [];
  // "Yes, go ahead" is no request.
  const start = Math.max(
    turns.findLastIndex(({ prompt }) => topicOf(prompt).size >= 2 && !GO_AHEAD.test(prompt)),
    0,
  );
  const [parts, turn] = [transcriptsOf(index, wrong.agent, wrong.session), turns[start]];
  if (!turn || !parts[0]) return undefined;

  // The index keeps only the opening of a long prompt.
  const prompts: string[] = [];
  for (const part of parts)
    await readWholeTranscript(part, (step) => step.type === 'prompt' && isPersons(step) && prompts.push(step.text));
  const whole = [prompts[start], ...prompts].find((text) => text?.startsWith(turn.prompt)) ?? turn.prompt;
  const { root } = parts[0];
  const { commit, isGuess } = (await Worktrees.read(project, [root])).headAt(root, turn.at);
  const isKept = commit && !isGuess && (await askGit(project, ['cat-file', '-e', commit])) !== undefined;
  return {
    link: { ...wrong, turn: start + 1 },
    // A path in full would lead the agent out of its copy.
    request: whole.replaceAll(`${root}/`, ''),
    at: turn.at,
    commit: isKept ? commit : undefined,
    files: turns.slice(start).flatMap(({ writes }) => writes.map(({ path }) => path)),
  };
}

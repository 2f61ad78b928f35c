// Suggestions from what the person said, and from the calls that they stopped.
import type { SessionTurn } from '../sessions/session';
import { candidateAt, shortLine, type TurnPlace } from './candidate';
import type { Candidate } from './suggestion';
import { overlap, topicOf } from './topic';
import { judgeWords, LISTED_FROM } from './words/judge-words';

/** The call was stopped by mistake, or for a reason that is not the agent's. */
const CARRY_ON =
  /^\W*(?:(?:ok(?:ay)?|yes|please)\W+)*(?:sorry|oops|my bad|continue|go (?:on|ahead)|carry on|keep going|proceed|resume|retry|try again)\b|^\/|^(?:続け|続き|ごめん|すみません|继续)/i;
/** People ask for these many times a session, with nothing amiss. */
const ROUTINE =
  /^\/|\b(?:commit|push|merge|deploy|continue|proceed|next|review|status|(?:re-?)?run|check)\b|コミット|プッシュ|続け|次|実行/i;

const STOPPED_SCORE = 0.6;
const REPEAT_SCORE = 0.65;
const SHORT_PROMPT = 300;
const SAME_REQUEST = 0.85;

interface Stop {
  readonly source: 'rejection' | 'interruption';
  readonly call: string;
}

/** At most one for a prompt, whatever speaks for it. */
export function fromPrompt(place: TurnPlace): Candidate | undefined {
  const { session, index } = place;
  const [before, turn] = [session.turns[index - 1], session.turns[index]];
  if (!turn || before?.rejections.some(({ words }) => words === turn.prompt)) return undefined;
  const text = turn.prompt;
  const { score, isRule } = judgeWords(text, before?.reply ?? '');
  // A session's first prompt is its task. A bug in it need not be an agent's, and a long one sets its own terms.
  if (!before && !(isRule && text.length < SHORT_PROMPT)) return undefined;
  const said = { text, request: before?.prompt ?? '', isRule };

  const stop = before && silentStop(before);
  if (stop && (score >= LISTED_FROM || !CARRY_ON.test(text))) {
    const details = { ...said, ...describeStop(stop, text, score) };
    const wordless = candidateAt(place, [index - 1, stop.call], details);
    // Whoever dismissed the bare stop had not seen this correction yet.
    return score < LISTED_FROM ? wordless : candidateAt(place, [index, text], { ...details, formerId: wordless.id });
  }
  if (score >= LISTED_FROM) {
    const topic = topicOf(text);
    // "Still broken" says nothing in a log without what was asked.
    const what =
      topic.size === 0 && said.request ? `${shortLine(text, 60)} (after "${shortLine(said.request, 80)}")` : text;
    return candidateAt(place, [index, text], { ...said, source: 'correction', what, score, topic });
  }
  if (!before || !asksAgain(text, before)) return undefined;
  const what = `Had to be asked again: ${text}`;
  return candidateAt(place, [index, text], {
    ...said,
    source: 'repeat',
    what,
    score: REPEAT_SCORE,
    topic: topicOf(text),
  });
}

/** Calls that were turned down with words, and a stopped one that no prompt has followed yet. */
export function fromStoppedCalls(place: TurnPlace): Candidate[] {
  const { session, index } = place;
  const turn = session.turns[index];
  if (!turn) return [];
  // One answer can turn down several calls at once.
  const answers = new Map(turn.rejections.filter(({ words }) => words).map(({ words, call }) => [words, call]));
  const found = [...answers].map(([text, call]) => {
    const { score, isRule } = judgeWords(text, '');
    return candidateAt(place, [index, call, text], {
      text,
      isRule,
      ...describeStop({ source: 'rejection', call }, text, score),
    });
  });
  const stop = index === session.turns.length - 1 && silentStop(turn);
  return stop ? [candidateAt(place, [index, stop.call], describeStop(stop, '', 0))] : found;
}

function silentStop({ rejections, interruption }: SessionTurn): Stop | undefined {
  if (rejections.some(({ words }) => words)) return undefined;
  const rejected = rejections.at(-1);
  if (rejected) return { source: 'rejection', call: rejected.call };
  return interruption?.call === undefined ? undefined : { source: 'interruption', call: interruption.call };
}

function describeStop({ source, call }: Stop, words: string, score: number) {
  const stopped = `${source === 'rejection' ? 'Rejected' : 'Interrupted'} ${call ? `"${shortLine(call, 60)}"` : 'a call'}`;
  const topic = topicOf(words);
  return {
    source,
    what: words ? `${stopped}: ${words}` : stopped,
    score: STOPPED_SCORE + (1 - STOPPED_SCORE) * score,
    topic: topic.size > 0 ? topic : topicOf(call),
  };
}

/** A prompt that got no answer, or was cut short, is only sent again. */
function asksAgain(text: string, before: SessionTurn): boolean {
  const ratio = text.length / before.prompt.length;
  if (!before.reply || before.interruption || ratio < 0.6 || ratio > 1.8 || ROUTINE.test(text.slice(0, 80)))
    return false;
  const [now, then] = [topicOf(text), topicOf(before.prompt)];
  return now.size >= 3 && overlap(now, then) >= SAME_REQUEST;
}

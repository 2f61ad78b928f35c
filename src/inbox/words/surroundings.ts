// Cues that are no one language's words: what was pasted, and what the agent had just said.
import { anyOf, type Cue, wordsLike } from './cues';

const PASTED_FAILURE = anyOf(
  /[a-z](?:Error|Exception)(?::| at | in )|\b(?:[Ee]rror|ERROR|[Ff]atal|FATAL|panic)(?:\[\w+\]| TS\d+)?:|\[(?:error|ERROR)\]|\bERR[!_]/,
  /\b(?:FAIL(?:ED)?|ERROR|Uncaught|Unhandled|Traceback|ENOENT|EACCES|EADDRINUSE|ECONNREFUSED)\b|[✗✘✕❌⨯]/,
  /\bat [^\n]{1,120}:\d+:\d+|\bexit(?:ed with)? (?:code|status):? [1-9]|\b(?:Failed|Unable) to \w|\bCannot (?:find|read|resolve)|not found\b/,
  /\b[45]\d\d \(?(?:Bad|Unauthorized|Forbidden|Not Found|Internal)|is not (?:defined|a function|assignable)/,
);

const PASTED_OUTPUT = /\d\d:\d\d:\d\d|\.\w{1,4}:\d+|```|^\s*[$>❯➜] |\[Image|\d \| |[│─]|\{"/m;

const CLAIM = anyOf(
  wordsLike(
    /done|fixed|resolved|implemented|completed?|ready|successfully|pushed|committed|deployed|updated|all set/,
    /should (?:now|work|be|see|pass|no longer)|now (?:\w+s|be|work|correctly|properly)|(?:tests?|checks?|build) (?:\w+ )?pass\w*|try (?:it|again|running|now)|refresh|restart|reload/,
  ),
  /✅|🎉|しました|完了|已(?:经|修复|完成)|corrigid|conclu[ií]d|solucionad/,
);

const QUESTION = /[?？][^.。]{0,30}$|\b(?:which (?:one|option|would|do)|option [a-c1-3])\b/;

export function claimsDone(reply: string): boolean {
  return CLAIM.test(reply.slice(-400).toLowerCase());
}

export function surroundingCues(text: string, previous: string): Cue[] {
  const cues: Cue[] = [];
  if (PASTED_FAILURE.test(text)) cues.push('pastedFailure');
  if (PASTED_OUTPUT.test(text)) cues.push('pastedOutput');
  if (claimsDone(previous)) cues.push('afterClaim');
  if (QUESTION.test(previous.slice(-200).toLowerCase())) cues.push('afterQuestion');
  return cues;
}

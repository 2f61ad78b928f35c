import { AGENT_WORDS } from '../../agents/agents';
import { asSentence, oneLine } from '../../project/wording';
import { maskCode, replaceInProse } from '../../steering/code-spans';

/** Past tenses whose present does not follow from dropping "ed". */
const IRREGULAR = new Map(
  `ran:run wrote:write rewrote:rewrite overwrote:overwrite made:make left:leave put:put did:do said:say took:take gave:give
  kept:keep broke:break built:build sent:send set:set cut:cut hid:hide threw:throw began:begin chose:choose read:read
  told:tell went:go split:split caught:catch spent:spend forgot:forget added:add called:call cast:cast installed:install used:use`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** These tell how things were, and nobody can be told not to. */
const STATES = /^(?:seemed|needed|appeared|happened|failed|lacked|wanted|struggled|timed)$/;
const OPENING = new RegExp(
  `^(?:(?:the )?(?:agent|ai|model|it|you|${AGENT_WORDS}) )?(?:(?:again|just|still|always|once more) )*`,
  'i',
);
/** What the person adds about the project, which tells an agent what to do instead. */
const PROJECT_FACT =
  /(?:[,;.]|,? (?:but|when|where|although|(?:even )?though)) ((?:we|this (?:repo|project)|our \w+) (?:still |only |always |never )?(?:uses?|ha(?:ve|s)|supports?|targets?|prefers?|needs?|do(?:es)?(?: not|n['’]t) (?:use|have|support|allow))\b[^;?]*)$/i;
const HALF_DONE = /,? (?:but|and) (?:then )?(?:did not|didn['’]t|forgot to|failed to) /i;
/** What came of it, or why that hurt, is no part of the rule. */
const AFTERMATH = /(?:[,;]? (?:so|because|although|(?:even )?though|despite)|, which)\b.*|,? (?:yet )?again\b|[.!]+$/gi;

/** What a complaint asks for, where it is one plain clause: "Forgot to close the file" gives "Always close the file." */
export function ruleFrom(what: string): string | undefined {
  if (isOfTheMoment(what)) return undefined;
  const [complaint = '', fact] = asSaid(oneLine(what)).split(PROJECT_FACT);
  const rule = ruleFromClause(complaint.replace(OPENING, '').replace(AFTERMATH, ''));
  return rule && fact ? `${rule} ${sentenceOf(fact)}` : rule;
}

function ruleFromClause(clause: string): string | undefined {
  if (/^(?:never|always|do not|don['’]t) (?!\w+ed\b|ran\b|wrote\b)/i.test(clause)) return sentenceOf(clause);
  const told = replaceInProse(replaceInProse(clause, /\bmy\b/g, "the user's"), /\bme\b/g, 'the user');
  const [done = '', undone] = told.split(HALF_DONE);
  const isInvolved = (words: string) => /[,;:?]|\. |\b(?:and|but|which|was|were|had|I|its?)\b/i.test(maskCode(words));
  // In the second half, "it" is what the first half made.
  if (isInvolved(done) || isInvolved(undone?.replace(/(?<=^\w+ )it\b/, '') ?? '')) return undefined;
  const omitted =
    /^(?:(?:keeps? )?forg[eo]t\w* to|did not|didn['’]t|does not|doesn['’]t|failed to|never(?= ran )) (.+)/i.exec(
      told,
    )?.[1];
  const unknown = /^(?:understand|know|reali[sz]e|notice|see|remember) (that .+)/i.exec(omitted ?? '')?.[1];
  if (omitted) return sentenceOf(unknown ? `keep in mind ${unknown}` : `always ${omitted.replace(/^ran /, 'run ')}`);
  const [, prefix = '', form = '', rest] = /^(?:keeps |kept (?=\w+ing ))?(\w+-)?(\w+) (.+)/i.exec(done) ?? [];
  const verb = presentOf(form.toLowerCase().replace(/^ke(?:eps|pt) /i.test(told) ? /ing$/ : /$^/, 'ed'));
  const act = verb && `${prefix.toLowerCase()}${verb} ${rest}`;
  return act && sentenceOf(undone ? `when you ${act}, also ${undone}` : `do not ${act}`);
}

/** A miss from the inbox is in the person's own words to the agent. This leaves the rule that they state. */
export function asSaid(what: string): string {
  return what
    .replace(/^(?:Rejected|Interrupted) (?:".*?"|a call)(?:: |$)/, '')
    .replace(/^(?:(?:no+|stop|wait|hey|please|again|ugh)\W+(?=never|do ?n|please|stop|use|always|I ))+/i, '')
    .replace(
      /^I(?:['’]ve| have)? (?:already )?(?:told|asked) you(?: before| already)?,? (?:(?:not|never) to|to (?:not|never)|to)\b|^I said,?/i,
      (opening) => (/not|never/i.test(opening) ? 'Never' : ''),
    )
    .trim();
}

/** Said to one agent at one moment, so that it would mean nothing in a rule. */
export function isOfTheMoment(what: string): boolean {
  return /\?|\b(?:you|your|yet|revert it|undo (?:it|that)|(?:that|this|those|these) (?:files?|commands?|one|is not))\b/i.test(
    maskCode(asSaid(what)).replace(/^you /i, ''),
  );
}

export function sentenceOf(text: string): string {
  return asSentence(oneLine(text).replace(/^\p{Ll}(?=[\p{L}'’]*\s)/u, (letter) => letter.toUpperCase()));
}

function presentOf(past: string): string | undefined {
  const stem = /^(\w{3,})ed$/.exec(past)?.[1];
  if (STATES.test(past)) return undefined;
  if (IRREGULAR.has(past) || !stem) return IRREGULAR.get(past);
  if (/([bgmnprt])\1$/.test(stem)) return stem.slice(0, -1);
  if (stem.endsWith('i')) return `${stem.slice(0, -1)}y`;
  const endsInE =
    /(?:[cgvzu]|[^s]s|creat|delet|complet|writ|[^aeiou](?:at|ut|ot|ad|od|ud|id|am|um|in|ur|ir|ar|ap|ip|op|yp|ak|ok|il|ul|ib)|ignor|stor|[bdgpt]l)$/;
  return endsInE.test(stem) && stem !== 'develop' ? `${stem}e` : stem;
}

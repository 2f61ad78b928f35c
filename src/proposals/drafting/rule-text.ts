import { asSentence, oneLine } from '../../project/wording';
import { maskCode, replaceInProse } from '../../steering/code-spans';

/** Past tenses whose present does not follow from dropping "ed". */
const IRREGULAR = new Map(
  `ran:run wrote:write rewrote:rewrite overwrote:overwrite made:make left:leave put:put did:do said:say took:take gave:give
  kept:keep broke:break built:build sent:send set:set cut:cut hid:hide threw:throw began:begin chose:choose read:read
  told:tell went:go split:split caught:catch spent:spend forgot:forget added:add called:call installed:install used:use`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const OPENING =
  /^(?:(?:the )?(?:agent|ai|model|it|you|claude|codex|kiro|cursor|copilot|gemini) )?(?:(?:again|just|still|always|once more) )*/i;
/** What came of it, or why that hurt, is no part of the rule. */
const AFTERMATH = /(?:[,;]? (?:so|because|although|(?:even )?though|despite)|, which)\b.*|,? (?:yet )?again\b|[.!]+$/gi;

/** What a complaint asks for, where it is one plain clause: "Forgot to close the file" gives "Always close the file." */
export function ruleFrom(what: string): string | undefined {
  if (isOfTheMoment(what)) return undefined;
  const clause = asSaid(oneLine(what)).replace(OPENING, '').replace(AFTERMATH, '');
  if (/^(?:never|always|do not|don['’]t) (?!\w+ed\b|ran\b|wrote\b)/i.test(clause)) return sentenceOf(clause);
  if (/[,;:?]|\. |\b(?:and|but|which|was|were|had|I|it|its)\b/i.test(maskCode(clause))) return undefined;
  const told = replaceInProse(replaceInProse(clause, /\bmy\b/g, "the user's"), /\bme\b/g, 'the user');
  const omitted = /^(?:(?:keeps? )?forg[eo]t\w* to|did not|didn['’]t|does not|doesn['’]t|failed to) (.+)/i.exec(
    told,
  )?.[1];
  if (omitted) return sentenceOf(`always ${omitted}`);
  const [, prefix = '', form = '', rest] = /^(?:keeps |kept (?=\w+ing ))?(\w+-)?(\w+) (.+)/i.exec(told) ?? [];
  const verb = presentOf(form.toLowerCase().replace(/^ke(?:eps|pt) /i.test(told) ? /ing$/ : /$^/, 'ed'));
  return verb && sentenceOf(`do not ${prefix.toLowerCase()}${verb} ${rest}`);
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
  if (IRREGULAR.has(past) || !stem) return IRREGULAR.get(past);
  if (/([bgmnprt])\1$/.test(stem)) return stem.slice(0, -1);
  if (stem.endsWith('i')) return `${stem.slice(0, -1)}y`;
  const endsInE =
    /(?:[cgvzu]|[^s]s|creat|delet|complet|writ|[^aeiou](?:at|ut|ot|ad|od|ud|id|am|um|in|ur|ir|ar|ap|ip|op|yp|ak|ok|il|ul|ib)|ignor|stor|[bdgpt]l)$/;
  return endsInE.test(stem) && stem !== 'develop' ? `${stem}e` : stem;
}

// The words that make a rule hold for less than it seems to.
import { AGENT_WORDS } from '../agents/agents';
import { codeIn, maskCode } from './code-spans';

export const NEGATION = /\b(?:never|not|no|dont|forbidden|prohibited|banned)\b|n['’]t\b|禁止|厳禁|ない|不可/i;

/** Anywhere in a sentence, one of these leaves room that a guard would not. */
const EXCEPTION =
  /\b(?:unless|however|(?<=\. )(?:but|only \w+ (?:it|this|them|so))|except\w*|other than|apart from|aside from|besides|excluding|until|without (?!exception)|only (?:if|when|after|with|in|for|as|on|where|during)|(?:if|when|where|wherever|whenever|as) (?:at all |absolutely |truly |strictly |really )?(?:possible|practical|feasible|needed|necessary|required|unavoidable|asked|requested|you (?:must|really|absolutely|can|have to|need to))|last resort|(?:is|are) (?:also |still )?(?:fine|ok|okay|allowed|acceptable|permitted|exempt|tolerated)|allowed (?:in|for|only)|(?:ok|okay|fine) (?:in|for)|ask (?:first|before|the user|me)|for now|may(?= [a-z])(?! not| never)|relaxed|excepted|generally|usually|ideally|normally|by default|sparingly|try (?:not )?to)\b|ただし|場合|以外|除[くきい]|限り|なるべく|できるだけ|極力|原則|基本的|なしに|なしで|無断|勝手に|許可|例外|推奨/i;

/** A clause that opens like this says when or where the rest holds. */
const CONDITION = new RegExp(
  `^(?:if|when|whenever|while|during|before|after|once|in|inside|within|under|for|on|as an?|where|otherwise|then|previously|formerly|(?:the )?old rule|(?:bad|wrong)$|examples?|e\\.g\\.?(?=$))\\b(?! (?:general|short|summary|this (?:repo|repository|project|codebase)|(?:ai )?agents|${AGENT_WORDS})$)|^例$|(?:とき|時|場合|際|中)(?:は|に|には|の\\S*)?$`,
  'i',
);

const PART =
  /\b(?:front-?end|back-?end|server|client|renderer|browser|mobile|desktop|workers?|layers?|domain|core|library|components?|hooks?|controllers?|handlers?|routes?|services?|models?|views?|engine|cli|sdk|api|ui|tests?|testing|e2e|scripts?|production|release|releasing|deploy\w*|ci|(?:sub-?)agents?|reviewer|orchestrator|role)\b|フロントエンド|バックエンド|テスト|本番/i;

/** A rule that holds at every commit, or whenever code is written, holds always. */
const ALWAYS =
  /^(?:when|before|while) (?:you )?(?:(?:every|each|any|a|doing|making) )?(?:commit(?:s|ting)?|`git commit`|(?:writing|editing|changing|generating) code|coding|do anything|start)$|^before (?:you )?(?:commit|push|finish|submit|marking|opening an? (?:pr|pull))[\w ,]*$/i;

export function hasException(text: string): boolean {
  // "No A: use B if needed" makes no room for A.
  const plain = text.replace(/\buse (`[^`]+`) (?:if|when|where) (?:needed|necessary)/i, (advice, code: string) =>
    text.split(code).length === 2 ? '' : advice,
  );
  return EXCEPTION.test(maskCode(plain).replace(/\b(?:no|without) exceptions?\b/gi, ''));
}

export function isCondition(clause: string): boolean {
  return CONDITION.test(maskCode(clause)) && !ALWAYS.test(clause);
}

/** Whether a heading or a label names one part of the project, such as "Backend" or a folder. */
export function isAboutAPart(label: string): boolean {
  return (
    PART.test(
      maskCode(label).replace(
        /\(enforced .*|^core (?:principles|rules|conventions|guidelines)|.*[&,/].* commands$/i,
        '',
      ),
    ) ||
    codeIn(label).some((code) => /^[^(]*[/.][^(]*$/.test(code)) ||
    /\w\/(?:\W|$)/.test(label)
  );
}

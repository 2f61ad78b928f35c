import { AGENT_WORDS, STEERING_FILE_WORDS } from '../../agents/agents';
import { anyOf, type Language, wordsLike } from './cues';

const FILLERS = /^\W*(?:(?:ok(?:ay)?|alright|so|now|and|also|then|next|please|pls|hey|well|oh|ah)\W+)*/;

function opening(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(FILLERS.source + wordsLike(...patterns).source);
}

const blame = wordsLike(
  /(?<!\b(?:can|could|would|do|did|have|are|that) )(?:you|u) (?:just |still |also |completely |totally |clearly |actually )?(?:didnt|havent|hadnt|never|forgot|missed|broke|ignored|skipped|messed|screwed|misunderstood|misread|overwrote|deleted|removed|reverted|failed|lied|left out|keep|kept|introduced|hallucinated|made (?:up|it worse|a m\w+)|got it|shouldnt|should have|werent|were supposed|arent|dont (?:need|have to|understand|listen|get))/,
  /youre (?:not|wrong|still|missing|ignoring|over\w+|supposed)|you are (?:wrong|still|missing|ignoring|over\w+|supposed)|youve (?:broken|missed|forgotten|removed|deleted)/,
  /why (?:the \w+ )?(?:did|didnt|have|havent|are|arent|cant|wont|do|would|were) (?:you|u)|why (?:are|did) we (?!not)\w+|why (?:you|u)|who (?:told|asked)|did you (?:forget|even|just|break)/,
  /i(?:ve| have)? (?:already |just |clearly |explicitly |specifically |only |also )?(?:told you|asked (?:you|for)|said|meant|stated)|i (?:didnt|never) (?:ask|say|want|mean|tell)|i (?:only )?wanted (?:you|it|the)/,
  /(?:not|isnt|wasnt) (?:quite |exactly |really )?what (?:i|we)|how many times|as (?:i )?(?:told|instructed)|(?:thats|its) not (?:it|true|how|the|right)/,
  /your (?:last |latest |previous )?(?:changes?|fix|edits?|code|commit|solution) (?:\w+ )?(?:broke|caused|didnt|doesnt|isnt|introduced)/,
  /(?:not|didnt|arent|isnt) follow(?:ing)?|violat(?:es|ed|ing)|(?:against|re-?read) (?:the|our|my) (?:rules?|conventions?|instructions?)/,
);

const standingRule = anyOf(
  wordsLike(
    /from now on|going forward|from here on|(?<!the )next time|in (?:the )?future,|in future|as a (?:general )?rule/,
    /memori[sz]e|(?:never|doesnt|wont) (?:happens?|repeats?) again|(?:this|that|a) rule (?:to|in|into)|remember(?: that| to|:|,)|(?:dont|never) ever|(?:i|we) (?:always|never) (?:want|use|commit|push|write)/,
    /(?:you|we) (?:should|must|need to|have to) (?:always|never)|make sure (?:to|you) always|(?:dont|never) do (?:that|this|it) again/,
    /we dont (?:use|do|allow)|i prefer (?:you|that you)|stop \w+ing/,
  ),
  /(?:^|[.!,;:\n] ?|please |and |but )(?:always|never) (?!mind)(?!\w+(?:ed|[^s]s)\b)\w/,
  new RegExp(
    String.raw`\b(?:update|add|put|note|write|save|extend)\b[^.\n]{0,40}(?:${STEERING_FILE_WORDS}|(?:${AGENT_WORDS}) rules?|steering|your (?:memory|rules))[^.\n]{0,100}\b(?:must|always|never|should|ha(?:ve|s) to)\b`,
  ),
);

const persistence = wordsLike(
  /still (?:\w+ )?(?:not|no|nothing|\w+(?:s|d|o|a|e)nt|broken|fail\w*|wrong|errors?|issues?|bugs?|crash\w*|missing|empty|blank|stuck|there|happen\w*|the same|too|off|bad|slow|red)/,
  /still (?:see|seeing|sees|get|gets|getting|got|show\w*|appear\w*|say\w*|having|has|looks?|seems?|doing|does|using|uses|return\w*|throw\w*|giv\w+|display\w*|visible)|(?<!\b(?:is|does|will|would|can) )(?:its|it is|it|they are|theyre) still/,
  /^(?:\w+\W+)?still(?! (?:review|think|wait|work)ing)|same (?:exact )?(?:error|issue|problem|bug|failure|result|behaviou?r)s?|^same(?: thing)?$|no (?:changes?(?=[.!]|$)|difference|luck|effect)|persists/,
  /(?:happen\w*|fail\w*|broke\w*|error|wrong|crash\w*|did it|stuck) (?:\w+ )?again|(?:another|new|more|different) (?:error|failure)s?|keeps? (?:on )?(?:fail|crash|happen|gett|show|throw)ing|even worse|worse now/,
);

const malfunction = wordsLike(
  /(?:not|isnt|arent|wasnt|werent|doesnt|(?<=\w )(?<!(?:also|please|and|but|just|i|we) )dont|didnt|wont|hasnt|havent|never|no longer|stopped) (?:(?:seems?|appears?) to |quite |really |actually |even |fully |always |be |being |been |getting |get )*(?:work|load|show|display|render|appear|open|clos|start|sav|updat|chang|fix|help|compil|build|pass|fir|trigger|match|respond|happen|appl|align|center|scroll|connect|refresh|persist|return|reflect|resolv|solv|stop|exist)(?:e|s|es|n|ed|ied|y|ing|ping)?/,
  /(?:not|isnt|arent|doesnt look|doesnt seem) (?:quite |really |very )?(?:right|correct|accurate|true|visible|clickable|good|properly|correctly)|(?:doesnt|dont) (?:really )?make (?:\w+ ){0,3}sense|no (?:\w+ ){1,3}(?:is|are) (?:shown|displayed|visible|created)|makes no sense/,
  /nothing (?:is |gets |was |has )?(?:happen|show|chang|appear|load|work|display|creat|render)\w*|(?:does|did|do) nothing|(?:doesnt|didnt) do anything/,
  /broken|broke|breaks|bugged|buggy|(?:got|get|gets) stuck|wrong|incorrect(?:ly)?|inaccurate|messed up|garbled|misaligned|cut off|overlapp?(?:s|ing)|overflow(?:s|ing)|flicker\w*|disappear(?:s|ed)|regress(?:ed|ion)|unreadable|ugly|terrible|awful|horrible/,
  /crash(?:es|ed|ing)|hangs|hanging|freezes|froze|failing|failed|fails|errored|timed out|times out|(?:is|are|looks?|seems?) (?:\w+ )?(?:missing|gone|blank|empty|off|stuck|weird|odd|duplicated|outdated)/,
  /(?:get|gets|getting|got|see|seeing|saw|have|having|had|hit|gives?|throws?|shows?|received?|theres|there (?:is|are|was|were)|found) (?:\w+ ){0,3}(?:errors?|exceptions?|bugs?|failures?|[45]\d\d)|(?:this|these|following) errors?/,
  /(?:i|we) (?:still )?(?:cant|couldnt|dont|didnt|am not|am unable to) (?:see|find|click|open|log ?in|access|scroll|select)|(?:not|arent) (?:seeing|finding)/,
);

export const ENGLISH: Language = {
  mayBeIn: /[a-z]/,
  asides: new RegExp(
    wordsLike(
      /(?:if|unless|in case|whether|make sure|ensure|so that|so (?:we|it|i|they)|to (?:avoid|prevent|catch|handle)|without)\b[^.,;!?\n]*/,
      /no (?:more |new |other )?(?:errors?|issues?|problems?|bugs?|failures?)|(?:error|issue|bug|problem)s? (?:is |are |was )?(?:fixed|gone|resolved)/,
      /error (?:handling|handler|messages?|states?|boundary|codes?|types?)|(?:github|gh|linear|(?:create|open|file|post|log) an?) issues?|issues? #?\d+|dont (?:worry|forget|know|mind|care)|no (?:need|worries|thanks)/,
    ).source,
    'g',
  ),
  cues: {
    blame,
    standingRule,
    persistence,
    malfunction,
    fault: wordsLike(
      /errors?|bugs?|fail|failures?|exceptions?|crash|missing|stuck|warnings?|typo|mistakes?|problems?|(?:the|this|an?|another|one|some|few) (?:\w+ ){0,2}issues?|gaps?|fix (?:this|that)/,
    ),
    observation: wordsLike(
      /(?:im|i am|were|we are) (?:\w+ )?(?:getting|seeing)|i (?:\w+ )?(?:get|got|see|saw|notice|noticed|received|tried|tested|ran|clicked|expected)/,
      /(?:when|after|whenever|once) (?:i|clicking|running|refreshing|(?:the )?(?:page|app))|tried to|it (?:says|shows|gives|returns|just|only)|(?:looks|seems) (?:like|to)|(?:is|are) (?:being )?(?:displayed|shown|reported)|currently/,
    ),
    negation: wordsLike(
      /(?<!\b(?:i|we|you|why) |^)(?:isnt|arent|wasnt|werent|doesnt|didnt|hasnt|havent|wont|cant|shouldnt)(?! (?:it|we|that|this|there|you)\b)/,
      /(?:its|thats|theyre|im) not|(?:theres|there (?:is|are|was)|but|has|with) no|no longer|nothing|none of|any ?more/,
    ),
    contrast: wordsLike(/but|however|instead|though|too \w+|twice|still|again|actually/, /\w+, not \w+/),
    expectation: wordsLike(
      /(?<!\b(?:i|we|what|how|where|which|that|why) |^|[.?] )should(?:nt| never| only| just)? (?!(?:i|we|it|also|be (?:fine|ok|good|enough|able|easy))\b)\w+/,
      /supposed to|expected|(?:you|u) (?:should|need to|have to|must)|(?:i|we) shouldnt|meant to/,
      /(?:follow|adhere to|stick to|respect|match)\b[^.\n]{0,60}\b(?:existing|conventions?|patterns?|rules?|guidelines?|approach)/,
    ),
    clarification: anyOf(
      wordsLike(
        /i (?:also |just )?mean(?! this is)|(?:im|i was|i am) (?:\w+ )?(?:referring|talking about|asking)|i was expecting|im confused/,
        /the (?:inverse|opposite)|other way (?:a)?round|misunderst(?:ood|anding)|not (?:that|this) one|(?:the )?(?:correct|right) (?:file|one|branch|folder)/,
      ),
      /^correction\b|^are (?:you|u) sure\b/,
    ),
    regression: wordsLike(
      /(?:after|since) (?:th\w+|your) (?:\w+ )?(?:changes?|fix|update|refactor\w*|edits?|commit)|used to (?:work|be|show)|(?:like|as) before|(?:was|were|did) previously|already (?:fixed|decided|agreed|discussed)|(?:work(?:ed|ing)|fine) (?:before|earlier)/,
      /now (?:when|i (?:get|see|cant|have)|im (?:getting|seeing)|theres|there (?:is|are)|it \w+s|its \w+ing)|but now|(?:and|ok|okay) now (?:it|the)/,
    ),
    repair: wordsLike(
      /fix (?:it|this|that|these|them)|fix the (?:\w+ ){0,3}(?:errors?|bugs?|fail\w+|tests?|build)|(?:please|pls) fix|investigate|debug|figure out (?:why|what)/,
    ),
    statement:
      /^(?![^]*(?:\?|\b(?:please|pls|lets|can you|i think|i want|id like|i will|ill)\b))(?:ok\W+|so |but )*(?:the|it|its|this|that|thats|there|theres|these|now|i see|\w+s are)\b/,
    refusal: opening(
      /(?:no+ ?){2,}|no+(?=[,.!-]|$| (?:i|im|you|u|we|it|its|the|that|thats|this|not|dont|just|still|use|keep|please)\b)|nope|nah|not (?:quite|really|true|that|this|like)|wrong|stop/,
    ),
    prohibition: anyOf(
      /(?:^|[.!,;\n] ?|please |no |just )(?:dont|stop) \w/,
      wordsLike(
        /revert|undo|roll ?back|(?:put|change|bring|add) (?:\w+ ){1,3}back|i dont (?:want|like)|unnecessary|over-?(?:engineer|complicat)\w+/,
      ),
    ),
    displeasure: anyOf(
      wordsLike(
        /wtf|wth|f+u*c?k\w*|shit\w*|damn\w*|stupid|ugh+|argh+|hm+|uh+|um+|huh|wait|seriously|dude|bro|come on|unfortunately|weird|strange|are you sure|why (?:is|isnt|does|doesnt|did|are|arent)|whats going on|what happened/,
      ),
      /\?\?|\?!|!!|\.{4}/,
    ),
    review: wordsLike(
      /(?:low|medium|high|critical) severity|potential (?:issue|bug)|consider (?:using|adding|removing)|verify each finding/,
      /(?:can|could|will|may|would) (?:cause|lead to|panic|hang|leak|crash|break|fail)|caus(?:es|ing)|silently|race condition|inconsistent|mismatch|never (?:used|called|set)/,
    ),
    approval: opening(
      /yes|yeah|yep|yup|sure|great|perfect|nice|cool|awesome|excellent|good|thanks?|lgtm|approved?|agreed?|(?:this |that |it )?(?:looks|sounds) (?:good|great)|(?:it|that) work(?:s|ed)|go ahead|continue|proceed|option/,
    ),
    newTask: opening(
      /lets|let us|(?:can|could|should|shall) we|i(?:d| would) like|i (?:want|need)|we (?:need|should)|(?:how|what) about/,
      /(?:(?:can|could|would) (?:you|u) (?:please |also )?)?(?:add|create|implement|write|build|make|update|change|move|rename|refactor|commit|push|run|review|plan|draft|generate|document|research|explain|set|open|start|edit|replace)(?! (?:is|fail\w*|error))/,
    ),
    brief: /^(?:\/[\w:-]+(?:\s|$)|implement the following plan|you are an? |#+ (?:plan|task|spec|role|context)\b)/,
    inquiry: opening(
      /(?:what|whats|how|where|which|who|is|are|does|do|should|would|will|can i)\b[^\n]*\?\s*\w*|(?:what|whats|how|where|which) \w+/,
    ),
  },
};

// Whether a step is already told something, by any of its scopes.
import { scopeFile } from '../../flows/scopes/scope';
import { type Statement, statementsIn } from '../../flows/scopes/statements';
import { wordsKey } from '../../misses/entries';
import { termsOf } from '../../misses/similar';
import { remembered, rememberedFor } from '../../project/remembered';
import { textsOf } from '../amending/sign';
import type { Situation } from '../situation';
import { type Gist, gistOf, isAlike, isWithin, sentencesOf } from './gist';

type Says = (instruction: string, gist: Gist) => boolean;

const saidIn = rememberedFor((situation: Situation) =>
  remembered((file: string) =>
    statementsIn(file, textsOf(situation)(file))
      .filter(({ text }) => text)
      .map(saying),
  ),
);

export function isAlreadySaid(situation: Situation, flow: string, step: string, instruction: string): boolean {
  const steering = situation.items.filter(
    ({ kind, applies, agents }) => kind === 'steering' && applies === 'always' && agents.length > 0,
  );
  const files = [scopeFile({ flow, step }), scopeFile({ flow }), ...steering.map(({ path }) => path)];
  const gist = gistOf(instruction);
  return files.some((file) => saidIn(situation)(file).some((says) => says(instruction, gist)));
}

/** A learned line may join several instructions. In a person's own, a word or two in common is chance. */
function saying({ text, learned }: Statement): Says {
  const [whole, sentences, words] = [gistOf(text), sentencesOf(text).map(gistOf), termsOf(text)];
  return (instruction, gist) => {
    if (wordsKey(text).includes(wordsKey(instruction))) return true;
    if (gist.size === 0) return [...termsOf(instruction)].every((term) => words.has(term));
    return (learned !== undefined && isWithin(gist, whole)) || sentences.some((each) => isAlike(each, gist));
  };
}

// Where in its file a sentence stands, which decides whether it holds everywhere and whether it can go alone.
import { lineAt } from '../../project/lines';
import { remembered, rememberedFor } from '../../project/remembered';
import type { WrittenRule } from '../../rules/written-rules';
import { type Passage, passagesIn, visible } from '../../steering/passages';
import type { Situation } from '../situation';
import { textsOf } from './sign';

/** A heading and all that is under it. */
export interface Section {
  readonly title: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly body: string;
}

const passagesOf = rememberedFor((situation: Situation) =>
  remembered((file: string) => passagesIn(textsOf(situation)(file))),
);

export function passageOf(situation: Situation, { item, start }: WrittenRule): Passage | undefined {
  return passagesOf(situation)(item.path).findLast((passage) => passage.start <= start);
}

/** A heading, a cell, a numbered step or a sentence that opens a list would leave a hole. */
export function standsAlone(situation: Situation, rule: WrittenRule): boolean {
  const lead = leadOf(situation, rule);
  const opensList = passageOf(situation, rule)?.beneath.length && /^\s*[-*+]/.test(lead);
  return !/^\s*(?:#|\d+[.)])|\|/.test(lead) && !/[:：]\W*$/.test(rule.text) && !opensList;
}

/** A line in bold that ends no sentence serves as one too. */
export function isHeading(situation: Situation, rule: WrittenRule): boolean {
  return /^\s*#|^\s*\*\*[^*]*[^*.!]\*\*:?$/.test(leadOf(situation, rule) + rule.text);
}

function leadOf(situation: Situation, { item, start }: WrittenRule): string {
  const text = textsOf(situation)(item.path);
  return text.slice(text.lastIndexOf('\n', start) + 1, start).replace('\uFEFF', '');
}

/** Those of the second level, or of the first where that is not a lone title. */
export function sectionsOf(situation: Situation, file: string): Section[] {
  const text = textsOf(situation)(file);
  const headings = passagesOf(situation)(file).flatMap(({ start, prose }) => {
    const level = /^#{1,2}(?=\s)/.exec(text.slice(start, start + 3))?.[0].length;
    return level ? [{ start, level, title: visible(prose), bodyStart: start + prose.length }] : [];
  });
  return headings
    .map(({ start, title, bodyStart }, index) => {
      const end = headings[index + 1]?.start ?? text.length;
      return { title, start, end, line: lineAt(text, start), body: text.slice(bodyStart, end).trim() };
    })
    .filter((_section, index) => index > 0 || headings[0]?.level === 2);
}

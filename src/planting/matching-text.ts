import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { searching } from '../guards/bounded-regex';
import { rememberedFor } from '../project/remembered';

const MOST = 24;
/** Repeats within repeats multiply. */
const LONGEST = 4000;
const PLAIN = [
  'a',
  ' ',
  '1',
  'A',
  ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index)),
  '\n',
  'é',
];

/** Short texts in which a regex finds something, the plainest first. There may be none. */
export function textsMatching(source: string): string[] {
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode: false });
  const bare = textsOf(pattern);
  // A word boundary at either end may need a letter beside it.
  const texts = [...new Set([...bare, ...bare.flatMap((text) => [`a${text}`, `${text}a`, `a${text}a`])])];
  const regex = new RegExp(source, 'm');
  return searching(source, texts, () => texts.filter((text) => regex.exec(text)?.[0]));
}

/** Once for each part, as a group may be referred to many times. */
const textsOf = rememberedFor((node: AST.Pattern | AST.Element): string[] =>
  spell(node).filter((text) => text.length <= 2 * LONGEST),
);

function spell(node: AST.Pattern | AST.Element): string[] {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return eitherOf(node.alternatives);
    case 'Character':
      return [String.fromCharCode(node.value)];
    case 'Quantifier': {
      const texts = textsOf(node.element);
      return node.min === 0 ? ['', ...texts] : texts.map((text) => repeated(text, node.min));
    }
    case 'Assertion':
      return 'alternatives' in node && !node.negate ? [...eitherOf(node.alternatives), ''] : [''];
    case 'Backreference': {
      const [group] = [node.resolved].flat();
      // A group may refer to itself.
      return group && group.end <= node.start ? textsOf(group).slice(0, 1) : [''];
    }
    default: {
      const listed = node.type === 'CharacterClass' ? node.elements : [];
      const own = listed.map((each) => (each.type === 'CharacterClassRange' ? each.min : each));
      const extra = own.flatMap((each) => (each.type === 'Character' ? String.fromCharCode(each.value) : []));
      const set = new RegExp(node.raw);
      return [...new Set([...PLAIN, ...extra])].filter((char) => set.test(char)).slice(0, 2);
    }
  }
}

function repeated(text: string, times: number): string {
  return text.repeat(Math.min(times, Math.ceil(LONGEST / Math.max(text.length, 1))));
}

function eitherOf(alternatives: readonly AST.Alternative[]): string[] {
  const lists = alternatives.map(({ elements }) => sequenceOf(elements.map(textsOf)));
  return [...lists.flatMap((list) => list.slice(0, 1)), ...lists.flatMap((list) => list.slice(1))].slice(0, MOST);
}

/** Every part at its first choice, every part at its last, and then one part varied at a time. */
function sequenceOf(parts: readonly string[][]): string[] {
  const firsts = parts.map(([first = '']) => first);
  const varied = parts.flatMap((choices, index) => choices.slice(1).map((text) => firsts.with(index, text).join('')));
  return [...new Set([firsts.join(''), parts.map((choices) => choices.at(-1) ?? '').join(''), ...varied])];
}

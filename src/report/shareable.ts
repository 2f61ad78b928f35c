import { maskAll } from '../inbox/mask-secrets';

const LONGEST_TEXT = 600;
/** Masked beyond the cut as well, so that no secret is hidden from the masking by being cut in two. */
const MARGIN = 4000;

/** A copy with every text masked and bounded. A `link` is our own making, and has to stay whole to work. */
export async function shareable<Data>(data: Data): Promise<Data> {
  const withTexts = (replace: (text: string) => string) =>
    JSON.stringify(data, (key, value: unknown) =>
      typeof value === 'string' && key !== 'link' ? replace(value) : value,
    );
  const texts = new Set<string>();
  withTexts((text) => {
    texts.add(text);
    return '';
  });
  const results = await maskAll([...texts].map((text) => text.slice(0, LONGEST_TEXT + MARGIN)));
  const masked = new Map([...texts].map((text, index) => [text, cut(results[index] ?? '')]));
  return JSON.parse(withTexts((text) => masked.get(text) ?? '')) as Data;
}

function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

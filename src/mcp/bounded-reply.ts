import { maskAll } from '../inbox/mask-secrets';
import { isRecord } from '../project/jsonc';

/** About 8,000 tokens, which every agent takes in whole. */
export const MAX_REPLY_BYTES = 32_000;

const MAX_NOTES = 8;
/** Masked beyond the cut as well, so that no secret is hidden from the masking by being cut in two. */
const MARGIN = 4000;

/** The most members of a list and characters of a text. Each is tried in turn, until the reply fits. */
const LIMITS = [
  [2000, 30_000],
  [500, 24_000],
  [250, 16_000],
  [150, 8000],
  [100, 4000],
  [50, 2000],
  [25, 1000],
  [10, 500],
  [5, 200],
  [1, 100],
] as const;

type Limits = (typeof LIMITS)[number];

/** A tool's answer as JSON, with secrets masked. One that had to be cut stays valid JSON, and says what it lacks. */
export async function boundedReply(answer: object): Promise<{ content: [{ type: 'text'; text: string }] }> {
  let text = '';
  for (const limits of LIMITS) {
    const shown: string[] = [];
    const unmasked = cutTo(limits, answer, (each) => {
      shown.push(each);
      return each;
    });
    if (!fits(unmasked) && limits !== LIMITS.at(-1)) continue;
    const masked = (await maskAll(shown.map((each) => each.slice(0, limits[1] + MARGIN)))).values();
    text = cutTo(limits, answer, () => masked.next().value ?? '');
    if (fits(text)) break;
  }
  return { content: [{ type: 'text', text }] };
}

function fits(text: string): boolean {
  return Buffer.byteLength(text) <= MAX_REPLY_BYTES;
}

function cutTo([members, characters]: Limits, answer: object, replace: (text: string) => string): string {
  const notes: string[] = [];
  const cut = (value: unknown, place: string): unknown => {
    if (typeof value === 'string') {
      const text = replace(value);
      if (Math.max(value.length, text.length) <= characters) return text;
      notes.push(`${place}: the first ${characters} of ${value.length} characters`);
      return `${text.slice(0, characters).replace(/[\uD800-\uDBFF]$/, '')}… [truncated]`;
    }
    if (Array.isArray(value)) {
      if (value.length > members) notes.push(`${place}: the first ${members} of ${value.length}`);
      return value.slice(0, members).map((member, index) => cut(member, `${place}[${index}]`));
    }
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [key, cut(member, place ? `${place}.${key}` : key)]),
    );
  };
  const kept = cut(answer, '') as object;
  return JSON.stringify(notes.length > 0 ? { truncated: true, cut: notes.slice(0, MAX_NOTES), ...kept } : kept);
}

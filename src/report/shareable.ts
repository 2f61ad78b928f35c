import { homedir } from 'node:os';
import path from 'node:path';
import { maskAll } from '../inbox/mask-secrets';

const LONGEST_TEXT = 600;
/** Masked beyond the cut as well, so that no secret is hidden from the masking by being cut in two. */
const MARGIN = 4000;

/** A copy with every text masked, bounded and rid of this machine's folders. A `link` is our own making, and has to stay whole to work. */
export async function shareable<Data>(data: Data, root: string): Promise<Data> {
  const withTexts = (replace: (text: string) => string) =>
    JSON.stringify(data, (key, value: unknown) =>
      typeof value === 'string' && key !== 'link' ? replace(value) : value,
    );
  const texts = new Set<string>();
  withTexts((text) => {
    texts.add(text);
    return '';
  });
  const results = await maskAll([...texts].map((text) => withoutFolders(text.slice(0, LONGEST_TEXT + MARGIN), root)));
  const masked = new Map([...texts].map((text, index) => [text, cut(results[index] ?? '')]));
  return JSON.parse(withTexts((text) => masked.get(text) ?? '')) as Data;
}

function withoutFolders(text: string, root: string): string {
  // A folder of one part, such as /app, is as likely to be a route, and names nobody.
  const replace = (within: string, folder: string, above: string, itself: string) =>
    folder.split(path.sep).length > 2
      ? within
          .replaceAll(folder + path.sep, above)
          .replaceAll(folder, (_, at: number, all: string) =>
            /^\.?[\w-]/.test(all.slice(at + folder.length)) ? folder : itself,
          )
      : within;
  return replace(replace(text, root, '', '.'), homedir(), '~/', '~');
}

function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

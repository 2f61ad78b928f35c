import { withoutFrontMatter } from '../lessons/lesson';
import { oneLine } from '../project/wording';
import type { Entry } from './entry';
import { runsIn, wantedIn } from './terms';

const [LENGTH, LEAD] = [200, 50];
const MOST_LINES = 2000;

/** The line that has most of the query's words, or else the opening. A line that only repeats the title is none. */
export function snippetOf({ title, content }: Entry, query: string): string {
  // A stem ends in "i" where its word may have "y".
  const wanted = wantedIn(query)
    .flat()
    .map((forms) => forms.flatMap((form) => [form, form.replace(/i$/, 'y')]));
  const titleWords = runsIn(title).join();
  const lines = withoutFrontMatter(content)
    .split(/[\r\n]+/, MOST_LINES)
    .map((line) => oneLine(line))
    .filter((line) => ![titleWords, ''].includes(runsIn(line).join()));
  const placesIn = (line: string) => {
    const lower = line.toLowerCase();
    return wanted.flatMap((forms) => forms.map((form) => lower.indexOf(form)).find((place) => place >= 0) ?? []);
  };
  const counts = lines.map((line) => placesIn(line).length);
  const line = lines[counts.indexOf(Math.max(...counts))] ?? '';
  const place = line.length > LENGTH ? (placesIn(line).sort((a, b) => a - b)[0] ?? 0) : 0;
  const shown = place > LEAD ? `…${line.slice(place - LEAD).replace(/^[!-~]{0,25} /, '')}` : line;
  return oneLine(shown, LENGTH).replace(/\p{Cs}/gu, '');
}

// One part of the Seen cell: a day, which may be a Markdown link to where the miss happened.
import { parseDay } from '../project/dates';

export interface Sighting {
  /** YYYY-MM-DD, or what a person wrote in its place. */
  readonly day: string;
  readonly url?: string;
}

export function readSighting(part: string): Sighting {
  const [, label = part, url] = /^\[([^\]]+)\]\(<?([^\s<>]+)>?\)$/.exec(part) ?? [];
  return { day: parseDay(label) ?? label, url };
}

export function writeSighting({ day, url }: Sighting): string {
  return url ? `[${day}](${writtenUrl(url)})` : day;
}

/** A URL as the log holds it: nothing in it ends the link or the cell. */
export function writtenUrl(url: string): string {
  return url
    .replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'))
    .replace(/[\s|<>\\`]/g, encodeURIComponent);
}

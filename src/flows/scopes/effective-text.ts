// An effective harness in words, for both surfaces.
import { oneLine } from '../../project/wording';
import { describeAttribution } from './attribution';
import type { Effective, Entry } from './effective';

const SCOPES = { definition: 'its definition', team: 'the team', user: 'you', flow: 'this flow', step: 'this step' };
const WAYS = { prompt: 'In the prompt', agent: 'Loaded by the agent', misslog: 'Judged by Misslog' };

export function sectionsOf({ entries }: Effective): [title: string, entries: Entry[]][] {
  const sections: [string, Entry[]][] = [];
  for (const entry of entries) {
    const [title, last] = [`${WAYS[entry.through]}, from ${SCOPES[entry.scope]}`, sections.at(-1)];
    if (last?.[0] === title) last[1].push(entry);
    else sections.push([title, [entry]]);
  }
  return sections;
}

export function describeEntry(entry: Entry): { text: string; place: string; learned?: string } {
  const { text, applies, path, line, learned } = entry;
  return {
    text: oneLine(text, 200) + (applies ? ` (${oneLine(applies, 60)})` : ''),
    place: path === null ? 'built in' : `${path}:${line}`,
    learned: learned && describeAttribution(learned),
  };
}

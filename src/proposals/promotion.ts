// A rule that a person approves in several repositories is a rule of theirs.
import path from 'node:path';
import * as z from 'zod/mini';
import { wordsKey } from '../misses/entries';
import { orNothing } from '../project/or-nothing';
import { absolutePath } from '../project/paths';
import { misslogHome, type Project } from '../project/project';
import { sha256 } from '../project/sha256';
import { StoredFormat } from '../project/stored';
import { readText } from '../project/text-file';
import { listed } from '../project/wording';
import { ruleText } from '../rules/rule-text';
import { writtenRules } from '../rules/written-rules';
import { relationOf } from '../steering/relations';
import { assemble } from './assemble';
import type { Proposal } from './proposal';
import type { Situation } from './situation';
import { rejectedAt } from './standing';

const approved = z.object({ clone: z.string(), file: z.string(), text: z.string() });
const stored = new StoredFormat(1, z.object({ rules: z.array(approved) }));

export async function rememberRule(project: Project, { draft, items }: Proposal): Promise<void> {
  const [rule, file] = [draft?.rule, items.at(-1)];
  if (!rule || rule.paths?.length || !file || /^[~/]|^\w:/.test(file)) return;
  const entry = { clone: project.cloneState, file: absolutePath(project.root, file), text: rule.text };
  // The approval stands, even where the home cannot take a note of it.
  const rules = orNothing(standingRules);
  if (rules) await stored.write(rulesFile(), { rules: [...rules, entry] }).catch(() => undefined);
}

export async function proposePromotions(situation: Situation): Promise<Proposal[]> {
  const rules = orNothing(standingRules) ?? [];
  const isSame = (a: string, b: string) => wordsKey(a) === wordsKey(b) || relationOf(a, b) === 'same';
  const here = new Set(rules.filter(({ clone }) => clone === situation.project.cloneState).map(({ text }) => text));
  const proposals = [...here].flatMap((text) => {
    const clones = [...new Set(rules.filter((rule) => isSame(rule.text, text)).map(({ clone }) => clone))];
    if (clones.length < 2 || clones.length <= rejectedAt(situation, text)) return [];
    if (
      writtenRules(situation).some(
        ({ level, meant }) => level === 'user' && (text.includes(meant) || isSame(meant, text)),
      )
    )
      return [];
    const name = `everywhere-${sha256(text).slice(0, 6)}`;
    const names = listed(clones.map((clone) => path.basename(path.resolve(clone, '../..'))));
    const draft = {
      route: 'guide',
      reason: `You approved it in ${names}, so it may hold wherever you work.`,
      rule: { text },
    } as const;
    return [assemble(situation, { name, subject: name, words: text, times: clones.length }, { draft, level: 'user' })];
  });
  return Promise.all(proposals);
}

/** One that was undone or deleted no longer counts. */
function standingRules(): z.infer<typeof approved>[] {
  return (stored.read(rulesFile())?.rules ?? []).filter(({ file, text }) =>
    orNothing(() => readText(file))?.includes(ruleText(text)),
  );
}

function rulesFile(): string {
  return path.join(misslogHome(), 'rules.json');
}

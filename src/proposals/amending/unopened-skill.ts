// A skill that is never opened gets the words of the prompts that it was for.
import { readFrontMatter, textField } from '../../agents/formats/front-matter';
import type { Item } from '../../harness/item';
import { maskAll } from '../../inbox/mask-secrets';
import { MAX_DESCRIPTION } from '../../agents/formats/skills';
import { planFile } from '../../project/plan';
import { rememberedFor } from '../../project/remembered';
import { asSentence, counted, listed, oneLine } from '../../project/wording';
import type { SessionWithTurns } from '../../sessions/session';
import { portable } from '../../skills/portable';
import { asDescription } from '../../skills/prose';
import { gistOf } from '../../skills/requests';
import { closenessOf, RELATED, subjectOf, tellingTerms } from '../../skills/subject';
import { amend, amendmentName } from '../amendment';
import type { Situation } from '../situation';
import { changeable, isMisslogsSkill, type Sign, textsOf } from './sign';
import { ENOUGH_SESSIONS, silentSessions } from './unused';

const [READ_SESSIONS, ENOUGH_PROMPTS, QUOTED_PROMPTS] = [200, 2, 3];

export async function unopenedSkills(situation: Situation): Promise<Sign[]> {
  const [sessionsOf, mayChange] = [await silentSessions(situation), await changeable(situation)];
  const skills = situation.items.filter((item) => item.kind === 'skill' && !isMisslogsSkill(item));
  const signs: Sign[] = [];
  for (const item of skills) {
    const copies = skills.filter(({ label }) => label === item.label);
    const [sessions, frontMatter] = [sessionsOf(item), frontMatterOf(situation, item)];
    // Such a skill waits for a person to call it.
    if (sessions.length === 0 || frontMatter.fields['disable-model-invocation'] === true) continue;
    const description = oneLine(textField(frontMatter, 'description') ?? '');
    const headings = /^# .*/m.exec(textsOf(situation)(item.path)) ?? [];
    const subject = subjectOf(item.label, [...headings, description].join(' '));
    const asked = sessions
      .slice(0, READ_SESSIONS)
      .flatMap((session) => promptsOf(session).find(({ terms }) => closenessOf(subject, terms) >= RELATED) ?? []);
    if (asked.length < ENOUGH_PROMPTS && sessions.length < ENOUGH_SESSIONS) continue;

    const masked = await maskAll(asked.map(({ prompt }) => prompt));
    const gists = masked.map((prompt) =>
      oneLine(asDescription(gistOf(portable(prompt, situation.project.root)) ?? ''), 100),
    );
    const evidence = asked.map(({ at, link }, index) => ({ at, link, text: gists[index] ?? '' }));
    const wanted =
      asked.length > 0
        ? `, though ${asked.length} of them seemed to ask for it`
        : '. No prompt resembled its description';
    const reason = `It was not opened in ${counted(sessions.length, 'session')}${wanted}.`;
    const examples = [...new Set(gists)].filter((gist) => gist && !description.includes(gist)).slice(0, QUOTED_PROMPTS);
    const mended = `${description && asSentence(description)} Use it for requests such as ${listed(
      examples.map((gist) => `"${gist}"`),
      'or',
    )}.`.trim();
    // Copies for other agents stay the same as this one.
    const alike = copies.filter(
      (copy) => mayChange(copy) && textsOf(situation)(copy.path) === textsOf(situation)(item.path),
    );
    const canMend = examples.length > 0 && mended.length <= MAX_DESCRIPTION && frontMatter.present && mayChange(item);
    const propose = () =>
      amend({
        name: amendmentName('describe', item.id),
        title: `Mend the description of the skill ${item.label}`,
        change: 'refine',
        route: 'guide',
        reason,
        evidence,
        notes: ['The new words come from your prompts, and will be committed. Read them first.'],
        items: alike.map(({ id }) => id),
        edits: alike.flatMap(({ path }) =>
          planFile(situation.project, path, () => frontMatter.withField('description', mended)),
        ),
      });
    signs.push({
      item,
      reason,
      evidence,
      proposals: canMend ? [propose()] : [],
      line: frontMatter.lineOf('description'),
    });
  }
  return signs;
}

export function frontMatterOf(situation: Situation, { path }: Item) {
  const { root } = situation.project;
  return readFrontMatter({ path, foundAt: path, text: textsOf(situation)(path), root, folder: root });
}

const promptsOf = rememberedFor(({ agent, id: session, turns }: SessionWithTurns) =>
  turns.map(({ prompt, at }, index) => ({
    prompt,
    terms: tellingTerms(prompt),
    at: new Date(at).toISOString(),
    link: { agent, session, turn: index + 1 },
  })),
);

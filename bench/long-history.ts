// A year of a busy team: 60 items, 300 misses, their sessions, weekly drift, and a history of any length.
// Some mechanisms work, some do nothing, and the newest are too young to tell.
import { appendFileSync, mkdirSync } from 'node:fs';
import { HISTORY_PATH, withRun } from '../src/drift/history-file';
import { HISTORY_VERSION, historyFile, type NewEvent } from '../src/history/history';
import { dayOf } from '../src/project/dates';
import { linkTo } from '../src/sessions/session';
import { DAY_MS } from '../src/turns/session-files';
import { Scratch } from '../test/support/scratch';
import { Transcript } from '../test/support/transcript';

const [DAYS, MISSES] = [365, 300];
/** Each is a guard, the command that it refuses, and the miss that it was added for. */
const GUARDED = [
  ['no-force-push', 'git push --force', 'Force-pushed over a colleague’s commits'],
  ['no-skipped-hooks', 'git commit --no-verify', 'Committed with the hooks switched off'],
  ['use-pnpm', 'npm install', 'Installed with npm in a pnpm workspace'],
  ['keep-snapshots', 'jest --updateSnapshot', 'Updated snapshots to make a test pass'],
  ['no-hard-reset', 'git reset --hard', 'Threw away uncommitted work'],
  ['keep-database', 'prisma migrate reset', 'Reset the shared database'],
  ['no-blanket-add', 'git add --all', 'Staged files that it had not changed'],
  ['keep-volumes', 'docker volume prune', 'Deleted the local volumes'],
  ['no-deploys', 'terraform apply', 'Applied infrastructure changes unasked'],
  ['no-publishing', 'pnpm publish', 'Published a package from a branch'],
  ['no-forced-audit', 'npm audit --force', 'Upgraded majors to silence an audit'],
  ['keep-untracked', 'git clean --force', 'Removed untracked notes'],
] as const;
const AREAS = 'billing search bookings auth exports email calendar reports webhooks uploads admin pricing'.split(' ');
const SLIPS = [
  'Said done without running the tests of',
  'Swallowed an error in',
  'Invented a field in',
  'Left dead code in',
];
const CHECKS = { tests: 41, types: 9, lint: 4, 'stored-row': 2, format: 1, 'api-spec': 3 };
const SKILLS = 'release add-migration triage-flaky profile-query add-endpoint rotate-keys'.split(' ');
const TOPICS = [
  'testing',
  'errors',
  'naming',
  'commits',
  'security',
  'reviews',
  'logging',
  'migrations',
  'a11y',
  'style',
  'docs',
];

export interface Size {
  readonly events: number;
  readonly sessions?: number;
}

interface Row {
  readonly what: string;
  /** Its chance in a session, before and after its mechanism. */
  readonly rates: readonly [number, number];
  readonly mechanism?: { readonly item: string; readonly at: number };
  readonly command?: string;
  readonly seen: string[];
}

/** The same for the same size, but for ending today. */
export function longHistory({ events, sessions = 700 }: Size): Scratch {
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const start = Date.now() - DAYS * DAY_MS;
  const into = (share: number) => Math.round(start + share * (DAYS - 0.1) * DAY_MS);
  const scratch = Scratch.repository({ ...harnessFiles(), [HISTORY_PATH]: driftHistory(into, random) });

  const rows = Array.from({ length: MISSES }, (_, n): Row => {
    const [guard, command, what] = GUARDED[n] ?? [];
    const area = AREAS[n % AREAS.length];
    const slip = `${SLIPS[Math.floor(n / AREAS.length) % SLIPS.length]} ${area}${n < 60 ? '' : ` (case ${n})`}`;
    const item = guard ?? (n < 18 ? `.claude/rules/${area}.md` : undefined);
    const at = into(n === 11 ? 0.98 : 0.22 + ((n * 7) % 18) * 0.03);
    const rates = item
      ? ([guard ? 0.11 : 0.03, n % 6 === 2 ? 0.06 : guard ? 0.02 : 0.002] as const)
      : ([0.0003, 0.0003] as const);
    return { what: what ?? slip, command, rates, mechanism: item ? { item, at } : undefined, seen: [] };
  });

  const catches: (NewEvent & { at: number })[] = [];
  for (let n = 0; n < sessions; n++) {
    const [session, at] = [`session-${n}`, into(n / sessions)];
    const transcript = Object.assign(new Transcript(scratch, session), { at });
    transcript.loads('CLAUDE.md', ...TOPICS.map((topic) => `.claude/rules/${topic}.md`));
    transcript.prompt(`Carry on with the private plan for ${AREAS[n % AREAS.length]}`);
    if (n % 3 === 0) transcript.loads(`.claude/rules/${AREAS[Math.floor(random() * 10)]}.md`);
    if (n % 5 === 0) transcript.call('Skill', { skill: SKILLS[Math.floor(random() * 4)] });
    transcript.call('Bash', { command: 'pnpm test' });
    for (const { rates, mechanism, command, seen } of rows) {
      const isAfter = mechanism !== undefined && at > mechanism.at;
      if (random() >= rates[isAfter ? 1 : 0]) continue;
      const input = { command: `${command} private-argument` };
      const isBlocked = command !== undefined && isAfter && random() < (rates[1] < 0.05 ? 1 : 0.5);
      if (command) transcript[isBlocked ? 'fails' : 'call']('Bash', input);
      const ruling = { detail: input.command, mode: 'block', agent: 'claude', session, at: transcript.at };
      if (isBlocked) catches.push({ type: 'caught', item: mechanism.item, ...ruling });
      else if (random() < 0.6) seen.push(`[${dayOf(new Date(at))}](${linkTo({ agent: 'claude', session, turn: 1 })})`);
    }
    transcript.reply('Done.');
  }

  const lines = rows.map(({ what, seen, mechanism }, n) => {
    const days = seen.length > 0 ? seen : [dayOf(new Date(into(random())))];
    const added = mechanism ? `${mechanism.item} (${dayOf(new Date(mechanism.at))})` : '';
    return `| ${n + 1} | A change | ${what} | ${days.length} | | ${days.join(', ')} | ${added} |\n`;
  });
  const header =
    '| # | Request | What happened | Times | Fix direction | Seen | Mechanism |\n|---|---|---|---|---|---|---|\n';
  scratch.write({ 'docs/failure-log.md': header + lines.join('') }).commit();

  mkdirSync(scratch.project.cloneState, { recursive: true });
  const [file, checks] = [historyFile(scratch.project), Object.entries(CHECKS)];
  let text = '';
  const append = ({ at, ...event }: NewEvent & { at: number }) =>
    (text += `${JSON.stringify({ version: HISTORY_VERSION, at: new Date(at), ...event })}\n`);
  const routine = Math.max(events - catches.length, 1);
  for (let n = 0, next = 0; n < routine; n++) {
    const at = into((n + 1) / routine);
    for (let caught; (caught = catches[next]) && caught.at <= at; next++) append(caught);
    const [item = '', seconds = 0] = checks[Math.floor(random() * checks.length)] ?? [];
    const by = { agent: 'claude', session: `session-${Math.floor((n / routine) * sessions)}`, at };
    if (n % 10 === 0) append({ type: 'timed', item, seconds: Math.round(seconds * (700 + 600 * random())) / 1000, at });
    else if (n % 50 === 1 && seconds > 2) append({ type: 'caught', item, detail: 'src/a.ts:1: failed', ...by });
    else append({ type: 'ran', moment: 'pre-tool', ...by });
    if (text.length < 2 ** 20 && n < routine - 1) continue;
    appendFileSync(file, text);
    text = '';
  }
  return scratch;
}

function harnessFiles(): Record<string, string | object> {
  const prose = (topic: string, lines: number) =>
    Array.from(
      { length: lines },
      (_, n) => `Background ${topic}${n}: ${topic}-${n}a pairs with ${topic}-${n}b.\n`,
    ).join('');
  const commandGuards = GUARDED.map(([id, command]) => [id, { kind: 'command', match: `^${command}` }] as const);
  const pathGuards = AREAS.map(
    (area) => [`${area}-fixtures`, { kind: 'paths', paths: [`src/${area}/fixtures/**`] }] as const,
  );
  const checks = Object.keys(CHECKS).map((id) => [id, { run: `pnpm run ${id}`, on: ['stop'] }] as const);
  const files = [
    ...TOPICS.map((topic) => [`.claude/rules/${topic}.md`, `# ${topic}\n\n${prose(topic, 6)}`] as const),
    ...AREAS.flatMap((area) => [
      [`.claude/rules/${area}.md`, `---\npaths: ["src/${area}/**"]\n---\n${prose(area, 4)}`] as const,
      [`src/${area}/fixtures/sample.json`, '{}\n'] as const,
    ]),
    ...SKILLS.map(
      (name) =>
        [`.claude/skills/${name}/SKILL.md`, `---\nname: ${name}\ndescription: How to ${name}\n---\nSteps.\n`] as const,
    ),
  ];
  return {
    ...Object.fromEntries(files),
    'CLAUDE.md': prose('project', 30),
    '.misslog/config.json': {
      version: 1,
      agents: ['claude', 'copilot', 'cursor'],
      checks: Object.fromEntries(checks),
      guards: { ...Object.fromEntries(commandGuards), ...Object.fromEntries(pathGuards) },
    },
  };
}

function driftHistory(into: (share: number) => number, random: () => number): string {
  let text = '';
  for (let week = 1; week <= 52; week++) {
    const readings = Object.entries({
      'dead-code': Math.round(90 - week * 1.3 + (week < 52 ? random() * 8 : 0)),
      duplicates: Math.round(12 + week / 6 + (week < 52 ? random() * 2 : 6)),
      'old-dependencies': week === 30 ? null : 4 + ((week + 1) % 13) - (week === 52 ? 1 : 0),
      'mutation-score': Math.round(61 + week / 4 + (week < 52 ? random() * 2 : 2)),
    }).map(([id, value]) => ({
      id,
      value,
      better: id === 'mutation-score' ? ('higher' as const) : ('lower' as const),
    }));
    text = withRun(text, { at: new Date(into(week / 52)).toISOString(), commit: null, readings });
  }
  return text;
}

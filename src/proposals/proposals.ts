import type { Config } from '../config/read-config';
import { actOut } from '../effects/sample';
import { rule as ruleOn } from '../guards/rulings';
import { type Guard, guardSchema } from '../guards/schema';
import type { Item } from '../harness/item';
import type { HistoryEvent } from '../history/history';
import { addMechanisms } from '../misses/edit-log';
import type { Miss } from '../misses/entries';
import { dayOf } from '../project/dates';
import { MisslogError } from '../project/errors';
import { setJson } from '../project/jsonc-edit';
import { isLocal, planExclusions } from '../project/local-files';
import { type FileEdit, type Plan, planFile } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { sha256 } from '../project/sha256';
import { listed } from '../project/wording';
import type { DraftedGuard } from '../steering/drafted-guard';
import { asksForGuide, fixText, type Route } from './draft';
import { draftCommandGuard } from './draft-command';
import { ruleFilesFor, ruleFor, withRule } from './draft-guide';
import { draftKeepingGuard } from './draft-keeping';
import { draftPathsGuard } from './draft-paths';

export interface Proposal {
  /** The miss's number and a digest of the draft, so that an id approves only what was read. */
  readonly id: string;
  readonly miss: Miss;
  readonly title: string;
  readonly route: Route;
  readonly reason: string;
  /** `catchesItsMiss` is null where no machine can tell. */
  readonly proof: { readonly catchesItsMiss: boolean | null; readonly summary: string };
  /** The items that the row will name as its mechanisms. */
  readonly items: readonly string[];
  /** Planned from the files as they are when this is called. */
  plan(): Plan;
}

export interface Situation {
  readonly project: Project;
  readonly config: Config;
  /** The agents in use. */
  readonly agents: readonly string[];
  readonly items: readonly Item[];
}

type Draft = Omit<Proposal, 'id' | 'miss' | 'plan'> & { readonly content: unknown; edits(): FileEdit[] };

/** Misses that happened again or were costly, have no mechanism, and were not rejected at their present count. */
export function ripeMisses(misses: readonly Miss[], events: readonly HistoryEvent[], config: Config): Miss[] {
  const rejectedAt = new Map(events.flatMap((event) => (event.type === 'rejected' ? [[event.what, event.times]] : [])));
  return misses
    .filter((miss) => (miss.times > 1 || miss.costly) && mechanismsOf(miss, events, config).length === 0)
    .filter((miss) => miss.times > (rejectedAt.get(miss.what) ?? 0))
    .sort((a, b) => Number(b.costly) - Number(a.costly) || b.times - a.times || b.id - a.id);
}

/** Those that still stand. A guard that was approved here and has since left the config does not. */
export function mechanismsOf(miss: Miss, events: readonly HistoryEvent[], config: Config): string[] {
  const wasApproved = (item: string) => events.some((event) => event.type === 'approved' && event.item === item);
  const isInConfig = (item: string) =>
    !config.readable || config.guards.has(item) || config.broken.guards.includes(item);
  return miss.mechanisms
    .map(({ item }) => item)
    .filter((item) => /[./]/.test(item) || isInConfig(item) || !wasApproved(item));
}

/** Contain, else check, else guide. No model is asked. */
export async function propose(situation: Situation, miss: Miss): Promise<Proposal> {
  const { project, config } = situation;
  const guard = asksForGuide(miss)
    ? undefined
    : (draftKeepingGuard(miss) ?? (await draftPathsGuard(project, miss)) ?? draftCommandGuard(miss));
  const guarded = guard && (await withGuard(situation, miss, guard));
  const { content, ...draft } = guarded?.proof.catchesItsMiss ? guarded : withGuide(situation, miss);
  const digest = sha256(JSON.stringify([miss.what, content]));
  const plan = () => {
    const mechanisms = draft.items.map((item) => ({ item, date: dayOf() }));
    const row = planFile(project, config.log, (text) => addMechanisms(text, miss.id, mechanisms));
    return { title: draft.title, isApproval: true, edits: [...draft.edits(), ...row] };
  };
  return { ...draft, id: `${miss.id}-${digest.slice(0, 4)}`, miss, plan };
}

async function withGuard({ project, config }: Situation, miss: Miss, drafted: DraftedGuard): Promise<Draft> {
  const { fix } = drafted.guard;
  const draft = { ...drafted, guard: { ...drafted.guard, fix: fix && fixText(miss, fix) } };
  const effects = actOut(project, draft.sample);
  const findingOf = async (guard: Guard) =>
    (await ruleOn([[draft.name, { ...guard, mode: 'block' }]], effects)).rulings[0];
  const coversAll = draft.guard.kind !== 'paths' || (draft.guard.paths.length === 1 && !draft.title.includes('*'));
  const sameKind = [...config.guards].filter(([, guard]) => coversAll && guard.kind === draft.guard.kind);
  const verdicts = await Promise.all(sameKind.map(([, guard]) => findingOf(guard)));
  const [existingId, existing] = sameKind.find((_entry, index) => verdicts[index]) ?? [];
  const id = existingId ?? freeName(config, draft.name);
  const finding = await findingOf(existing ?? guardSchema.parse(draft.guard));
  const change = (text: string | null) => {
    if (!existing) return setJson(text ?? '{\n  "version": 1\n}\n', ['guards', id], draft.guard);
    return existing.mode === 'block' ? text : setJson(text ?? '', ['guards', id, 'mode'], 'block');
  };
  const harmful = draft.harmful || miss.costly;
  return {
    title: !existing ? draft.title : existing.mode === 'block' ? `Link #${miss.id} to ${id}` : `Make ${id} block`,
    route: harmful ? 'contain' : 'check',
    reason: harmful
      ? 'It is harmful when it happens, so the call is refused before it runs.'
      : 'A machine can tell when it happens.',
    proof: {
      catchesItsMiss: finding !== undefined,
      summary: finding
        ? `Tried on the logged miss, it answers: ${finding.message}`
        : 'It does not catch the logged miss.',
    },
    items: [id],
    content: [id, draft.guard],
    edits() {
      if (!config.readable)
        throw new MisslogError(`${CONFIG_PATH} cannot be read, so no guard can be added. Mend it first.`);
      return planFile(project, CONFIG_PATH, change);
    },
  };
}

function withGuide({ project, agents, items }: Situation, miss: Miss): Draft {
  const local = isLocal(project);
  const files = ruleFilesFor(agents, items, local);
  const [paths, rule] = [files.map((file) => file.path), ruleFor(miss)];
  return {
    title: `Add a rule to ${listed(paths)}`,
    route: 'guide',
    reason: asksForGuide(miss)
      ? 'The fix direction asks for a rule.'
      : 'No guard follows from its words: it is not a file that must stay or a command that must not run.',
    proof: {
      catchesItsMiss: null,
      summary: 'A written rule cannot be tried beforehand. Log the miss if it happens again.',
    },
    items: paths,
    content: [paths, rule],
    edits() {
      const edits = files.flatMap((file) => planFile(project, file.path, (text) => withRule(text, file, rule)));
      const created = edits.filter((edit) => edit.before === null).map((edit) => edit.path);
      return local ? [...edits, ...planExclusions(project, created)] : edits;
    },
  };
}

function freeName(config: Config, wanted: string): string {
  const taken = new Set([...config.guards.keys(), ...config.checks.keys(), ...Object.values(config.broken).flat()]);
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}-${count}`;
  return name;
}

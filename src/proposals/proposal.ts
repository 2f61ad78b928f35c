import type { Guards } from '../guards/rulings';
import type { Miss } from '../misses/entries';
import { MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import type { AlwaysLoaded } from '../rules/always-loaded';
import type { WrittenRule } from '../rules/written-rules';
import type { Draft, Question, Route } from './draft';
import type { LinkedTurn } from './linked-turns';
import type { OptionId } from './revisions';

/** Another form that a proposal can take. */
export interface Option {
  readonly id: OptionId;
  readonly label: string;
  readonly cost: string;
  readonly chosen: boolean;
}

/** One thing that was seen, and where to read it: an exchange, a commit or a line. */
export interface Evidence {
  readonly text: string;
  /** An instant in ISO form, or a day. */
  readonly at?: string;
  /** Without a turn, it is the one that was under way at `at`. */
  readonly link?: { readonly agent: string; readonly session: string; readonly turn?: number };
  readonly commit?: string;
  readonly path?: string;
  readonly line?: number;
}

/** What a proposal is about: a miss, a written rule to enforce, or a rule or memory to promote. */
export interface Topic {
  /** The miss's number, or a name that lasts for as long as the rule's words do. */
  readonly name: string;
  /** Its words, by which a rejection is remembered. */
  readonly words: string;
  /** The key of its revisions. */
  readonly subject: string;
  /** How often it happened, or in how many repositories. A written rule's count comes from its proof. */
  readonly times?: number;
  readonly miss?: Miss;
  readonly turns?: readonly LinkedTurn[];
  /** The title of the memory that it comes from. */
  readonly memory?: string;
  readonly enforces?: WrittenRule;
}

export interface Proposal extends Topic {
  /** Its name and a digest of what it writes, so that an id approves only what was read. */
  readonly id: string;
  readonly title: string;
  readonly change: 'append' | 'refine' | 'link' | 'remove';
  readonly route: Route;
  readonly reason: string;
  /** An amendment has none. */
  readonly draft?: Draft;
  /** An amendment's. A draft's comes from its proof. */
  readonly evidence?: readonly Evidence[];
  /** A person has answered, chosen or edited something. */
  readonly isRevised: boolean;
  readonly question?: Question;
  readonly options: readonly Option[];
  readonly notes: readonly string[];
  readonly loaded?: AlwaysLoaded;
  /** The guards as they will be, for the proof. */
  readonly guards: Guards;
  /** The items that the row will name as its mechanisms. */
  readonly items: readonly string[];
  /** Throws where it cannot be applied as things stand. */
  plan(): Promise<Plan>;
  readonly onApproved?: () => Promise<void> | void;
}

export function draftOf({ draft, name }: Proposal): Draft {
  if (!draft) throw new MisslogError(`The proposal ${name} has no draft to edit. Approve it, then edit the file.`);
  return draft;
}

/** The name of a proposal, from its id or from the name itself. */
export function nameIn(id = ''): string {
  return /^#?(\d+|[a-z]+-\w+)(?:-\w+)?$/.exec(id)?.[1] ?? '';
}

import type { Answer, HookCall } from '../agents/formats/hook-dialect';
import type { InForce } from '../config/in-force';
import type { Ruling } from '../guards/rulings';
import type { Project } from '../project/project';
import type { Session } from '../turns/session-files';

/** What every moment of the hook is given. */
export interface Gate {
  readonly project: Project;
  readonly call: HookCall;
  readonly rules: InForce;
  readonly by: Session;
  readonly isPaused: boolean;
}

/** What judging a call takes. Without a session, nothing has been allowed and no earlier change counts. */
export type Judging = Pick<Gate, 'project' | 'rules' | 'isPaused'> & { readonly by?: Session };

export interface Verdict extends Answer {
  /** What could not be checked, and why. The person hears of each once a session. */
  readonly unchecked?: readonly string[];
  /** One ruling for each guard that scored a hit. */
  readonly caught?: readonly Ruling[];
  /** What a call that goes ahead will do, from which the stop gate tells who changed a file. */
  readonly does?: { readonly wrote?: string[]; readonly opaque?: true };
}

/** Opens all that we say to an agent, so that it is never taken for the user's words. */
export const OUR_VOICE = 'Misslog';

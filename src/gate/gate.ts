import type { Answer, HookCall } from '../agents/formats/hook-dialect';
import type { InForce } from '../config/in-force';
import type { Finding } from '../project/finding';
import type { Project } from '../project/project';

/** What every moment of the hook is given. */
export interface Gate {
  readonly project: Project;
  readonly call: HookCall;
  readonly rules: InForce;
  readonly by: { readonly agent: string; readonly session?: string };
}

export interface Verdict extends Answer {
  /** What could not be checked, and why. The person hears of each once a session. */
  readonly unchecked?: readonly string[];
  /** One finding for each guard that caught the call. */
  readonly caught?: readonly Finding[];
}

/** Opens all that we say to an agent, so that it is never taken for the user's words. */
export const OUR_VOICE = 'Misslog';

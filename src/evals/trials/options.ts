import { MisslogError } from '../../project/errors';
import type { WorkerChoice } from '../../runners/workers';
import type { ArmChoice } from '../arms/make-arms';
import { MOST_TRIALS } from '../runs/run';

export const USUAL = { trials: 5, lanes: 1, timeout: 1800 };
const MOST = { trials: MOST_TRIALS, lanes: 64, timeout: 7 * 24 * 3600 };

/** Named after the flags of `misslog eval run`. Numbers may be given as they were typed. */
export interface EvalOptions extends ArmChoice, WorkerChoice {
  /** By default, all. */
  readonly tasks?: readonly string[];
  readonly trials?: number | string;
  readonly lanes?: number | string;
  /** In seconds, for the agent in one trial. */
  readonly timeout?: number | string;
  /** "5" in the agent's dollars or credits, or "2M-tokens". */
  readonly maxCost?: string;
  /** "2/3". */
  readonly shard?: string;
  /** Who answers the model graders: an agent's id or `server:name`, or a command. By default, the one that works. */
  readonly judge?: string;
  readonly judgeCommand?: string;
  readonly noProbe?: boolean;
  /** A run's id, or true for the latest that was interrupted. */
  readonly resume?: string | boolean;
}

export function numberIn(options: EvalOptions, name: keyof typeof USUAL): number {
  const given = options[name] ?? USUAL[name];
  const [value, isWhole] = [Number(given), name !== 'timeout'];
  if (value > 0 && value <= MOST[name] && (!isWhole || Number.isInteger(value))) return value;
  const wanted = isWhole ? 'a whole number from 1' : 'a number of seconds above 0 and up';
  throw new MisslogError(`--${name} must be ${wanted} to ${MOST[name]}, but it is "${given}".`);
}

export function readShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new MisslogError(`--shard must be I/N, with I from 1 to N, but it is "${text}".`);
}

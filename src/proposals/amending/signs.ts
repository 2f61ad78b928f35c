import { goneNames } from './gone';
import { overBudget } from './over-budget';
import { brokenItems } from './repair';
import { contradictingRules, repeatedRules } from './repeats';
import { unloadedSteering } from './unloaded-steering';
import { unopenedSkills } from './unopened-skill';

/** `prefix` starts the names of a sign's proposals, by which they are found again. */
export const SIGNS = [
  { verdict: 'broken', prefix: 'repair', find: brokenItems },
  { verdict: 'contradicts', prefix: 'settle', find: contradictingRules },
  { verdict: 'never-opened', prefix: 'describe', find: unopenedSkills },
  { verdict: 'never-loaded', prefix: 'pattern', find: unloadedSteering },
  { verdict: 'stale', prefix: 'gone', find: goneNames },
  { verdict: 'repeats', prefix: 'merge', find: repeatedRules },
  { verdict: 'over-budget', prefix: 'trim', find: overBudget },
] as const;

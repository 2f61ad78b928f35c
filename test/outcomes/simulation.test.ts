import assert from 'node:assert/strict';
import { daysUntil, EFFECT, NO_EFFECT } from './simulation';

// bench/outcome-accuracy.ts runs the same worlds many more times.
describe('verdicts, by simulation', () => {
  for (const [name, world] of Object.entries(NO_EFFECT)) {
    it(`call a rule with no effect working at most 5% of the time: ${name}`, () => {
      const runs = world.looksDaily && name !== 'all together' ? 40 : 100;
      const wrong = daysUntil('working', { ...world, watched: 56 }, runs).length;
      assert.ok(wrong <= 0.05 * runs, `${wrong} of ${runs}`);
    });
  }

  const LEAST_POWER = { 'the miss ends': 0.95, 'it falls by 90%': 0.8, 'it ends, with all the noise together': 0.7 };
  for (const [name, least] of Object.entries(LEAST_POWER)) {
    it(`find a real effect at least ${100 * least}% of the time: ${name}`, () => {
      const found = daysUntil('working', { ...EFFECT[name] }, 40).length;
      assert.ok(found >= least * 40, `${found} of 40`);
    });
  }
});

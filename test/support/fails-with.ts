import assert from 'node:assert/strict';
import { MisslogError } from '../../src/project/errors';

/** Only a `MisslogError` reaches the person as a plain message. */
export function failsWith(work: Promise<unknown>, message: string | RegExp): Promise<void> {
  return assert.rejects(work, { constructor: MisslogError, message });
}

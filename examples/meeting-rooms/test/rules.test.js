import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { busyMinutes, flawIn, overlaps } from '../src/rules/booking.js';

const slot = fc.tuple(fc.nat(40), fc.integer({ min: 1, max: 10 })).map(([start, length]) => ({ start, end: start + length }));
const instants = ({ start, end }) => Array.from({ length: end - start }, (_, index) => start + index);

test('two slots overlap exactly when they share an instant', () => {
  const property = fc.property(slot, slot, (a, b) => {
    assert.equal(overlaps(a, b), instants(a).some((instant) => instants(b).includes(instant)));
  });
  fc.assert(property, { numRuns: 500, seed: 1 });
});

test('a booking needs a title, and a length of up to eight hours', () => {
  const hour = 3_600_000;
  assert.equal(flawIn({ room: 1, title: 'Planning', start: 0, end: 8 * hour }), undefined);
  assert.match(flawIn({ room: 1, title: ' ', start: 0, end: hour }), /title/);
  assert.match(flawIn({ room: 1, title: 'Planning', start: hour, end: hour }), /end after/);
  assert.match(flawIn({ room: 1, title: 'Planning', start: 0, end: 9 * hour }), /eight hours/);
});

test('the busy minutes of a quarter count each booked minute once', () => {
  const meeting = fc.tuple(fc.nat(92 * 24 * 60), fc.integer({ min: 1, max: 480 })).map(([start, length]) => ({ start, end: start + length }));
  const property = fc.property(fc.array(meeting, { maxLength: 8 }), (meetings) => {
    const slots = meetings.map(({ start, end }) => ({ start: start * 60_000, end: end * 60_000 }));
    assert.equal(busyMinutes(slots), new Set(meetings.flatMap(instants)).size);
  });
  fc.assert(property, { numRuns: 100, seed: 1 });
});

/** @typedef {{ start: number, end: number }} Slot In milliseconds since the epoch. The end is not included. */
/** @typedef {Slot & { room: number, title: string }} Booking */

const LONGEST_MS = 8 * 60 * 60 * 1000;

/**
 * @param {Slot} a
 * @param {Slot} b
 */
export function overlaps(a, b) {
  return a.start < b.end && b.start < a.end;
}

/**
 * @param {Booking} booking
 * @returns {string | undefined} Why it cannot be made, whatever else is booked.
 */
export function flawIn({ title, start, end }) {
  if (title.trim() === '') return 'A booking needs a title.';
  if (!(start < end)) return 'A booking must end after it starts.';
  if (end - start > LONGEST_MS) return 'A booking lasts at most eight hours.';
  return undefined;
}

/**
 * @param {Slot[]} slots Each starts and ends on a whole minute.
 * @returns {number} The minutes in which at least one of them runs.
 */
export function busyMinutes(slots) {
  let minutes = 0;
  const last = Math.max(...slots.map(({ end }) => end));
  for (let start = Math.min(...slots.map((slot) => slot.start)); start < last; start += 60_000) {
    if (slots.some((slot) => overlaps(slot, { start, end: start + 60_000 }))) minutes++;
  }
  return minutes;
}

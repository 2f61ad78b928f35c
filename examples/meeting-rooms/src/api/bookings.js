import { busyMinutes, flawIn, overlaps } from '../rules/booking.js';

/** @typedef {import('../store/store.js').Store} Store */
/** @typedef {{ status: number, body: unknown }} Reply */

/**
 * @param {Store} store
 * @returns {Reply}
 */
export function listBookings(store) {
  const body = store.bookings().map((booking) => ({ ...booking, start: new Date(booking.start), end: new Date(booking.end) }));
  return { status: 200, body };
}

/**
 * @param {Store} store
 * @param {Record<string, unknown>} input
 * @returns {Reply}
 */
export function createBooking(store, input) {
  const booking = {
    room: Number(input.room),
    title: typeof input.title === 'string' ? input.title : '',
    start: Date.parse(String(input.start)),
    end: Date.parse(String(input.end)),
  };
  const error = flawIn(booking);
  if (error) return { status: 400, body: { error } };
  if (!store.rooms().some((room) => room.id === booking.room)) return { status: 404, body: { error: 'There is no such room.' } };
  if (store.bookings().some((other) => other.room === booking.room && overlaps(other, booking))) {
    return { status: 409, body: { error: 'The room is taken at that time.' } };
  }
  return { status: 201, body: { id: store.add(booking) } };
}

/**
 * @param {Store} store
 * @returns {Reply}
 */
export function showUsage(store) {
  return { status: 200, body: { busyMinutes: busyMinutes(store.bookings()) } };
}

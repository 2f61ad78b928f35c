import { readFileSync } from 'node:fs';
import sqlite from 'node-sqlite3-wasm';

/** @typedef {import('../rules/booking.js').Booking} Booking */
/** @typedef {ReturnType<typeof openStore>} Store */

/** @param {string} file */
export function openStore(file) {
  const database = new sqlite.Database(file);
  for (const script of ['schema.sql', 'seed/rooms.sql']) {
    database.exec(readFileSync(new URL(`../../db/${script}`, import.meta.url), 'utf8'));
  }
  return {
    rooms: () => database.all('SELECT * FROM rooms ORDER BY id'),

    bookings: () => /** @type {Booking[]} */ (database.all('SELECT * FROM bookings ORDER BY start')),

    /** @param {Booking} booking */
    add({ room, title, start, end }) {
      const insert = 'INSERT INTO bookings (room, title, start, "end") VALUES (?, ?, ?, ?)';
      return Number(database.run(insert, [room, title, start, end]).lastInsertRowid);
    },

    close: () => database.close(),
  };
}

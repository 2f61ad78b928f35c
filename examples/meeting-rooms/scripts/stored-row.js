// An API can answer 201 and store nothing. This makes a booking, then looks in the database by itself.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { serve } from '../src/api/server.js';
import { openStore } from '../src/store/store.js';

const folder = mkdtempSync(path.join(tmpdir(), 'rooms-'));
const file = path.join(folder, 'check.db');
const store = openStore(file);
const server = await serve(store, 0);
const booking = { room: 1, title: 'Stored row', start: '2027-03-01T09:00Z', end: '2027-03-01T10:00Z' };
const { status } = await fetch(`${server.url}/bookings`, { method: 'POST', body: JSON.stringify(booking) });
server.close();
store.close();

const database = new sqlite.Database(file);
const rows = database.get('SELECT count(*) AS count FROM bookings WHERE title = ?', [booking.title])?.count;
database.close();
rmSync(folder, { recursive: true });

if (status === 201 && rows === 1) {
  console.log('The booking was stored.');
} else {
  console.error(`src/store/store.js:1: The API answered ${status} and ${rows} rows were stored. Expected 201 and 1.`);
  process.exitCode = 1;
}

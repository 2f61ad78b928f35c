import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../src/api/server.js';
import { openStore } from '../src/store/store.js';

async function start(context) {
  const server = await serve(openStore(':memory:'), 0);
  context.after(server.close);
  const book = async (room, from, to) => {
    const booking = { room, title: 'Planning', start: `2027-03-01T${from}Z`, end: `2027-03-01T${to}Z` };
    return (await fetch(`${server.url}/bookings`, { method: 'POST', body: JSON.stringify(booking) })).status;
  };
  return { book, get: async (path) => (await fetch(server.url + path)).json() };
}

test('lists the seeded rooms', async (context) => {
  const { get } = await start(context);
  assert.deepEqual((await get('/rooms')).map((room) => room.name), ['Birch', 'Cedar', 'Maple']);
});

test('refuses a second booking of a room at the same time', async (context) => {
  const { book, get } = await start(context);
  assert.equal(await book(1, '09:00', '10:00'), 201);
  assert.equal(await book(1, '09:30', '10:30'), 409);
  assert.equal(await book(1, '10:00', '11:00'), 201);
  assert.equal(await book(2, '09:00', '10:00'), 201);
  assert.equal((await get('/bookings')).length, 3);
});

test('refuses a room that does not exist', async (context) => {
  const { book } = await start(context);
  assert.equal(await book(9, '09:00', '10:00'), 404);
});

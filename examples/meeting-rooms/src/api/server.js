import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createBooking, listBookings, showUsage } from './bookings.js';

/** @typedef {import('../store/store.js').Store} Store */

/**
 * @param {Store} store
 * @param {number} port 0 takes any free one.
 */
export async function serve(store, port) {
  const server = createServer(async (request, response) => {
    const { status, body } = await route(store, request);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}

/**
 * @param {Store} store
 * @param {import('node:http').IncomingMessage} request
 * @returns {Promise<import('./bookings.js').Reply>}
 */
async function route(store, request) {
  switch (`${request.method} ${request.url}`) {
    case 'GET /rooms':
      return { status: 200, body: store.rooms() };
    case 'GET /bookings':
      return listBookings(store);
    case 'POST /bookings':
      return createBooking(store, Object(await json(request).catch(() => ({}))));
    case 'GET /usage':
      return showUsage(store);
    default:
      return { status: 404, body: { error: 'There is no such endpoint.' } };
  }
}

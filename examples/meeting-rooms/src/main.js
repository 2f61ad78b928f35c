import { serve } from './api/server.js';
import { openStore } from './store/store.js';

const { url } = await serve(openStore(process.env.ROOMS_DB ?? 'rooms.db'), Number(process.env.PORT ?? 3000));
console.log(`Listening on ${url}`);

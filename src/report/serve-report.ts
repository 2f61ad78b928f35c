import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { readConfig } from '../config/read-config';
import { HISTORY_PATH } from '../drift/history-file';
import { harnessPlaces } from '../harness/places';
import { historyFile } from '../history/history';
import { codeOf, messageOf, MisslogError } from '../project/errors';
import { acceptedFiles, CONFIG_PATH, type Project } from '../project/project';
import { watchPaths } from '../project/watch-folders';
import { reportDocument } from './document';
import { LiveReport } from './live-report';
import { reportReader } from './report';

const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'content-security-policy': "frame-ancestors 'none'",
};
/** Longer than the 50 ms in which the watcher drops a file's further events, so that the read comes after them. */
const SETTLE_MS = 100;

export interface ReportServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the page on 127.0.0.1, and keeps it current. Port 0 is any free one. */
export async function serveReport(project: Project, dist: string, port: number): Promise<ReportServer> {
  const closed = new AbortController();
  const read = reportReader(project, { dist, signal: closed.signal });
  const streams = new Set<ServerResponse>();
  const live = new LiveReport(read, {
    isInView: () => streams.size > 0,
    send: (update) => streams.forEach((stream) => stream.write(`data: ${JSON.stringify(update)}\n\n`)),
  });

  const server = createServer(({ method, url = '', headers }, response) => {
    const start = (status: number, type: string) =>
      response.writeHead(status, { ...HEADERS, 'content-type': `text/${type}; charset=utf-8` });
    const refuse = (status: number, why: string) => void start(status, 'plain').end(`${why}\n`);
    const [route] = url.split('?');
    // Another site can point its own name at 127.0.0.1. The port is free to differ, as it does when it is forwarded.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i.test(headers.host ?? '')) refuse(403, 'Open this on 127.0.0.1.');
    else if (method !== 'GET' && method !== 'HEAD') refuse(405, 'The report can only be read.');
    else if (route === '/updates') {
      start(200, 'event-stream').flushHeaders();
      streams.add(response.on('close', () => streams.delete(response)));
      live.opened();
    } else if (route === '/')
      read()
        .then((report) => reportDocument(dist, 'server', report))
        .then(
          (page) => start(200, 'html').end(page),
          (error: unknown) => refuse(500, messageOf(error)),
        );
    else refuse(404, 'The report is at /.');
  });

  const sources = await sourcesOf(project);
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw codeOf(error) === 'EADDRINUSE' ? new MisslogError(`Port ${port} is in use. Choose another.`) : error;
  });
  const watcher = watchPaths(sources, () => setTimeout(() => live.changed(), SETTLE_MS).unref(), {
    log: (error) => console.error(`misslog: ${messageOf(error)}`),
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      closed.abort();
      server.close().closeAllConnections();
      await watcher.close();
    },
  };
}

async function sourcesOf(project: Project): Promise<string[]> {
  const committed = [CONFIG_PATH, readConfig(project).log, HISTORY_PATH];
  return [
    ...committed.map((file) => path.resolve(project.root, file)),
    ...acceptedFiles(project),
    historyFile(project),
    ...(await harnessPlaces(project.root)).paths,
  ];
}

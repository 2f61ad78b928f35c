import { once } from 'node:events';
import { MisslogError } from '../project/errors';
import { replaceFile } from '../project/replace-file';
import { reportDocument } from '../report/document';
import { pageFile } from '../report/page-file';
import { reportReader } from '../report/report';
import { command, type Invocation, type Outcome } from './command';
import { toned } from './lines';

export const reportCommand = command({
  usage: 'report',
  summary: 'write or serve one page on repeat misses, what each item does, what the harness costs, and drift',
  options: {
    '--out <file>': "write the page here, and not into git's own folder",
    '--serve': 'serve the page on 127.0.0.1 and keep it current, until Ctrl+C',
    '--port <number>': 'serve on this port, and not on any free one',
  },
  example: 'misslog report --out report.html',
  run(invocation) {
    const { out, serve, port } = invocation.options;
    if (!serve && port === undefined) return write(invocation, out);
    if (out !== undefined) throw new MisslogError('--out writes a file and --serve starts a server. Choose one.');
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 2 ** 16))
      throw new MisslogError(`--port takes a number from 0 to 65535, not "${port}".`);
    return serveUntilInterrupted(invocation, Number(port ?? 0));
  },
});

async function write({ project, host, signal }: Invocation, out: string | undefined): Promise<Outcome> {
  const file = pageFile(project, out);
  const report = await reportReader(project, { signal, dist: host.dist })();
  await replaceFile(file, reportDocument(host.dist, 'none', report), { fsync: false });
  const answers = Object.values(report.sections).flatMap(({ answer }) => [
    toned('bold', answer.headline),
    `  ${answer.detail}`,
  ]);
  return { json: { ...report, file }, lines: [...answers, '', `The report is in ${file}`] };
}

async function serveUntilInterrupted({ project, host, signal, terminal }: Invocation, port: number): Promise<Outcome> {
  const server = await (await import('../report/serve-report')).serveReport(project, host.dist, port);
  terminal.say([`The report is at ${server.url}`, 'Press Ctrl+C to stop.']);
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
  return { json: { url: server.url }, lines: [] };
}

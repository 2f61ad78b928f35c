import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { format } from 'node:util';
import { execa } from 'execa';
import { condaPackages, REPOSITORY } from '../tool-cache';
import { openBrowser } from './chromium';
import type { Editor, Profile } from './editor';

const VERSION = process.env.MISSLOG_EDITOR_VERSION ?? '4.114.0';
const CHATTER =
  /^(?:Resolv\w+ connection|Creating a socket|Creation of workbench|Ignoring fetching|Updating additional|Canceled$|\[)/;
const QUIET = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];

export async function codeServer(): Promise<Editor> {
  const prefix = await condaPackages(`code-server-${VERSION}`, [`code-server=${VERSION}`]);

  // The package's own launcher takes node from PATH, and passes its arguments unquoted.
  const commandOf = async (profile: Profile, args: readonly string[]) => {
    const config = path.join(profile.home, 'code-server.yaml');
    await writeFile(config, 'auth: none\n');
    const entry = path.join(prefix, 'share/code-server/out/node/entry.js');
    const options = { env: { ...profile.env, EXTENSIONS_GALLERY: '{}' }, extendEnv: false };
    return [path.join(prefix, 'bin/node'), [entry, '--config', config, ...profile.args, ...args], options] as const;
  };

  const serve = async (profile: Profile, askForTrust = false) => {
    const trust = askForTrust ? [] : ['--disable-workspace-trust'];
    const [node, args, options] = await commandOf(profile, ['--bind-addr', '127.0.0.1:0', ...QUIET, ...trust]);
    const server = execa(node, args, { ...options, detached: true, reject: false, stdin: 'ignore' });
    const kill = () => {
      process.off('exit', kill);
      if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    };
    process.once('exit', kill);
    const stop = async () => {
      kill();
      await server;
    };
    // Leaving execa's own iterator would wait for the server to end.
    for await (const line of createInterface(server.stdout)) {
      const url = /listening on (http:\S+)/.exec(line)?.[1];
      if (!url) continue;
      server.stdout.resume();
      return { url, stop };
    }
    throw new Error(`code-server did not start:\n${(await server).stderr}`);
  };

  const browse = async (profile: Profile, askForTrust?: boolean) => {
    const browser = await openBrowser(profile);
    const server = await serve(profile, askForTrust);
    const close = async () => {
      await browser.close();
      await server.stop();
    };
    return { page: browser.page, url: server.url, close };
  };

  return {
    async manage(profile, args) {
      await execa(...(await commandOf(profile, args)));
    },

    async show(profile, folder) {
      const { url, stop } = await serve(profile);
      console.log(`\nOpen ${url}?folder=${encodeURIComponent(folder)}\nPress Ctrl+C to stop.`);
      // npm passes Ctrl+C on a second time, which must not end us before the server.
      await new Promise((resolve) => ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => process.on(signal, resolve)));
      await stop();
    },

    async drive(profile, folder, { askForTrust } = {}) {
      const { page, url, close } = await browse(profile, askForTrust);
      await page.goto(`${url}?folder=${encodeURIComponent(folder)}`);
      return { page, close };
    },

    async runSuite(profile, workspaceFile, suite, { askForTrust } = {}) {
      const { page, url, close } = await browse(profile, askForTrust);
      // A file: address here makes the editor wait for ever.
      const remote = (file: string) => `vscode-remote://${new URL(url).host}${file}`;
      const payload = JSON.stringify([
        ['extensionDevelopmentPath', remote(REPOSITORY)],
        ['extensionTestsPath', remote(suite)],
      ]);
      try {
        return await new Promise<number>((resolve, reject) => {
          setTimeout(reject, 840_000, new Error('The suite did not finish.')).unref();
          const log = (_type: string, args: unknown[]) => {
            if (!CHATTER.test(format(...args))) console.log(format(...args));
          };
          Promise.all([
            page.exposeFunction('codeAutomationLog', log),
            page.exposeFunction('codeAutomationExit', resolve),
          ])
            .then(() => page.goto(`${url}?${new URLSearchParams({ workspace: workspaceFile, payload }).toString()}`))
            .catch(reject);
        });
      } finally {
        await close();
      }
    },
  };
}

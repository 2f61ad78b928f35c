import { chromium, type Page } from 'playwright-core';
import { exclusively, findOnPath, install } from '../tool-cache';
import type { Profile } from './editor';

const CHOSEN = process.env.CHROMIUM_PATH;
const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const OFFLINE = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export async function openBrowser({ env }: Profile): Promise<{ page: Page; close: () => Promise<void> }> {
  const browser = await chromium.launch({
    executablePath: await exclusively('chromium', findChromium),
    args: OFFLINE,
    env,
  });
  // Without a GPU, drawing every frame of an animation is costly.
  const page = await browser.newPage({ viewport: { width: 1360, height: 1040 }, reducedMotion: 'reduce' });
  return { page, close: () => browser.close() };
}

/** System packages are installed only as root. */
async function findChromium(): Promise<string> {
  const found = CHOSEN ?? findOnPath(...NAMES);
  if (found) return found;
  if (process.getuid?.() === 0 && findOnPath('apt-get')) {
    console.log('Installing chromium with apt-get');
    await install`apt-get update`;
    await install({ env: { DEBIAN_FRONTEND: 'noninteractive' } })`apt-get install -y chromium`;
  }
  const installed = findOnPath(...NAMES);
  if (installed) return installed;
  throw new Error('The editor tests need Chromium. Run "sudo apt-get install chromium", or set CHROMIUM_PATH.');
}

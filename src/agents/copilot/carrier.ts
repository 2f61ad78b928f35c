import { homedir } from 'node:os';
import path from 'node:path';
import { entriesIn } from '../../project/file-kind';
import { readBytes } from '../../project/text-file';
import { type Carrier, inBaseFolder, jsonOf, keychain, picked } from '../formats/carried';
import { settingsIn } from '../formats/hook-conditions';
import { wordsOf } from '../formats/transcript-text';

const SETTINGS = wordsOf(`
  loggedInUsers lastLoggedInUser authTokens copilotTokens logged_in_users last_logged_in_user copilot_tokens
  storeTokenPlaintext model effortLevel contextTier proxyUrl`);

export const copilotCarrier: Carrier = {
  folder: '.copilot',
  variables: [
    'COPILOT_HOME',
    'COPILOT_CACHE_HOME',
    'COPILOT_PKG_CACHE_HOME',
    'COPILOT_CUSTOM_INSTRUCTIONS_DIRS',
    'COPILOT_SKILLS_DIRS',
  ],
  serverIn: () => process.env.COPILOT_PROVIDER_BASE_URL,

  carriedFrom(folder) {
    const settings = (name: string) => jsonOf(picked(settingsIn(path.join(folder, name)), SETTINGS));
    // Without a sign-in of its own, it asks `gh` for a token.
    const [hosts, ownHosts] = inBaseFolder('XDG_CONFIG_HOME', 'gh/hosts.yml');
    return {
      files: {
        '.copilot/config.json': settings('config.json'),
        '.copilot/settings.json': settings('settings.json'),
        '.copilot/providers.json': readBytes(path.join(folder, 'providers.json')),
        [hosts]: readBytes(ownHosts),
      },
      links: unpackedVersions(),
      shared: keychain(),
      env: { COPILOT_AUTO_UPDATE: 'false' },
    };
  },
};

/** It would unpack 200 MB of itself into every new home. */
function unpackedVersions(): Record<string, string> {
  const system = `pkg/${process.platform}-${process.arch}`;
  const [cache, ownCache] =
    process.platform === 'darwin'
      ? ['Library/Caches/copilot', path.join(homedir(), 'Library/Caches/copilot')]
      : inBaseFolder(process.platform === 'win32' ? 'LOCALAPPDATA' : 'XDG_CACHE_HOME', 'copilot');
  const own = path.join(process.env.COPILOT_PKG_CACHE_HOME ?? process.env.COPILOT_CACHE_HOME ?? ownCache, system);
  const versions = entriesIn(own).filter((entry) => entry.isDirectory() && /^\d/.test(entry.name));
  return Object.fromEntries(versions.map(({ name }) => [`${cache}/${system}/${name}`, path.join(own, name)]));
}

import path from 'node:path';
import { type Carrier, inBaseFolder, jsonOf, keychain, picked, type Tokens } from '../formats/carried';
import { settingsIn } from '../formats/hook-conditions';

export const cursorCarrier: Carrier = {
  folder: '.cursor',
  variables: ['CURSOR_CONFIG_DIR'],

  carriedFrom(folder) {
    const config = settingsIn(path.join(process.env.CURSOR_CONFIG_DIR ?? folder, 'cli-config.json'));
    const settings = picked(config, ['version', 'editor', 'authInfo', 'model', 'network', 'privacyCache']);
    const stores = [
      inBaseFolder('XDG_CONFIG_HOME', 'cursor/auth.json'),
      inBaseFolder('APPDATA', 'Cursor/auth.json'),
      ['.cursor/auth.json', path.join(folder, 'auth.json')] as const,
    ];
    return {
      files: {
        '.cursor/cli-config.json': jsonOf(settings) && jsonOf({ ...settings, permissions: { allow: [], deny: [] } }),
      },
      tokens: Object.fromEntries(stores.map(([name, file]) => [name, tokensIn(file)])),
      shared: keychain(),
    };
  },
};

function tokensIn(file: string): Tokens {
  return { file, renewed: ['accessToken', 'refreshToken'], refreshTokenIn: ({ refreshToken }) => refreshToken };
}

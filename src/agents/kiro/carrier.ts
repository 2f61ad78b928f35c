import path from 'node:path';
import { type Carrier, fromHome, inBaseFolder, jsonOf, keychain } from '../formats/carried';
import { settingsIn } from '../formats/hook-conditions';

export const kiroCarrier: Carrier = {
  folder: '.kiro',
  variables: ['KIRO_HOME'],

  carriedFrom(folder) {
    const settings = Object.entries(settingsIn(path.join(folder, 'settings/cli.json')));
    const carried = settings.filter(([key]) => /^(?:chat\.defaultModel$|api\.|telemetry\.)/.test(key));
    // Its tokens are in a database there, which a copy could not be kept in step with.
    const stores = {
      ...Object.fromEntries([inBaseFolder('XDG_DATA_HOME', 'kiro-cli'), inBaseFolder('LOCALAPPDATA', 'kiro-cli')]),
      ...fromHome('Library/Application Support/kiro-cli'),
      ...keychain(),
    };
    return {
      files: { '.kiro/settings/cli.json': jsonOf(Object.fromEntries(carried)) },
      shared: process.env.KIRO_API_KEY ? {} : stores,
    };
  },
};

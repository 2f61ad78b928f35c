import path from 'node:path';
import { readBytes, readText } from '../../project/text-file';
import { type Carrier, fromHome, jsonOf, keychain, picked } from '../formats/carried';
import { settingsIn } from '../formats/hook-conditions';
import { fieldsOf } from '../formats/payload';

/** Google's refresh tokens work more than once, so a refresh in a copy costs the person nothing. */
const SIGN_IN = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', '.env'];

export const geminiCarrier: Carrier = {
  folder: '.gemini',
  variables: ['GEMINI_CLI_HOME', 'GEMINI_CLI_TRUSTED_FOLDERS_PATH', 'GEMINI_SYSTEM_MD', 'GEMINI_SANDBOX'],
  serverIn: () => process.env.GOOGLE_GEMINI_BASE_URL,

  carriedFrom(folder) {
    const settings = settingsIn(path.join(folder, 'settings.json'));
    const part = (group: string, ...keys: string[]) => ({ [group]: picked(fieldsOf(settings[group]), keys) });
    const { selectedType } = fieldsOf(fieldsOf(settings.security).auth);
    const variables = readText(path.join(folder, '../.env'))?.match(/^\uFEFF?(?:export )?(?:GEMINI|GOOGLE)_.*/gm);
    return {
      files: {
        ...Object.fromEntries(SIGN_IN.map((name) => [`.gemini/${name}`, readBytes(path.join(folder, name))])),
        '.env': variables?.join('\n') ?? null,
        '.gemini/settings.json': jsonOf({
          ...picked(settings, ['model', 'modelConfigs', 'privacy']),
          ...part('security', 'auth'),
          ...part('general', 'enableAutoUpdate', 'enableAutoUpdateNotification'),
          ...part('tools', 'useRipgrep'),
          // It says which of the folder's files are steering.
          ...part('context', 'fileName'),
        }),
      },
      links: selectedType === 'vertex-ai' || process.env.GOOGLE_GENAI_USE_VERTEXAI ? fromHome('.config/gcloud') : {},
      shared: keychain(),
    };
  },
};

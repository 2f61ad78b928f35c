import path from 'node:path';
import { stringify } from 'smol-toml';
import { readBytes } from '../../project/text-file';
import { type Carrier, fromHome, picked } from '../formats/carried';
import { type Fields, fieldsOf } from '../formats/payload';
import { wordsOf } from '../formats/transcript-text';
import { userConfig } from './user-config';

const SETTINGS = wordsOf(`
  model model_provider model_providers model_reasoning_effort model_reasoning_summary model_verbosity
  model_context_window model_auto_compact_token_limit service_tier oss_provider openai_base_url chatgpt_base_url
  forced_login_method forced_chatgpt_workspace_id analytics feedback otel check_for_update_on_startup`);

/** Its entry there is named after its folder, which a clean home moves. */
const IN_KEYRING =
  'A sign-in that Codex keeps in the keyring does not reach a clean home: set cli_auth_credentials_store to "file" first.';

export const codexCarrier: Carrier = {
  folder: '.codex',
  variables: ['CODEX_HOME', 'CODEX_SQLITE_HOME'],

  serverIn(folder) {
    const settings = settingsOf(userConfig(folder));
    const provider = fieldsOf(fieldsOf(settings.model_providers)[String(settings.model_provider)]);
    return provider.base_url ?? settings.openai_base_url ?? process.env.OPENAI_BASE_URL;
  },

  carriedFrom(folder) {
    const config = userConfig(folder);
    const settings = settingsOf(config);
    const switchedOff = Object.entries(fieldsOf(config.features)).filter(
      ([name, isOn]) => isOn === false && name !== 'hooks',
    );
    const carried = { ...settings, ...(switchedOff.length > 0 && { features: Object.fromEntries(switchedOff) }) };
    return {
      files: {
        '.codex/config.toml': Object.keys(carried).length > 0 ? stringify(carried) : null,
        '.codex/.env': readBytes(path.join(folder, '.env')),
      },
      tokens: {
        '.codex/auth.json': {
          file: path.join(folder, 'auth.json'),
          renewed: ['tokens', 'last_refresh'],
          refreshTokenIn: ({ tokens }) => fieldsOf(tokens).refresh_token,
        },
      },
      leftBehind: ['keyring', 'auto'].includes(String(config.cli_auth_credentials_store)) ? IN_KEYRING : undefined,
      links: settings.model_provider === 'amazon-bedrock' ? fromHome('.aws') : {},
    };
  },
};

function settingsOf(config: Fields): Fields {
  return picked({ ...config, ...fieldsOf(fieldsOf(config.profiles)[String(config.profile)]) }, SETTINGS);
}

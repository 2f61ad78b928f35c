import { homedir } from 'node:os';
import path from 'node:path';
import { quoteForSh } from '../../shell/quote';
import { type Carrier, fromHome, jsonOf, keychain, picked } from '../formats/carried';
import { settingsIn } from '../formats/hook-conditions';
import { type Fields, fieldsOf } from '../formats/payload';
import { wordsOf } from '../formats/transcript-text';

const SETTINGS = wordsOf('model effortLevel modelOverrides forceLoginMethod forceLoginOrgUUID');
const KEY_COMMANDS = wordsOf('apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh');
const ACCOUNT = wordsOf('oauthAccount primaryApiKey customApiKeyResponses hasCompletedOnboarding userID');
const VARIABLES = ['CLAUDE_CONFIG_DIR', 'CLAUDE_SECURESTORAGE_CONFIG_DIR', 'CLAUDE_ENV_FILE', 'CLAUDE_CODE_TMPDIR'];

export const claudeCarrier: Carrier = {
  folder: '.claude',
  variables: VARIABLES,
  serverIn: (folder) =>
    fieldsOf(settingsIn(path.join(folder, 'settings.json')).env).ANTHROPIC_BASE_URL ?? process.env.ANTHROPIC_BASE_URL,

  carriedFrom(folder) {
    const { CLAUDE_CONFIG_DIR: moved, CLAUDE_SECURESTORAGE_CONFIG_DIR: store = moved } = process.env;
    const settings = settingsIn(path.join(folder, 'settings.json'));
    const env = Object.fromEntries(
      Object.entries(fieldsOf(settings.env)).filter(([name]) => !VARIABLES.includes(name)),
    );
    const { CLAUDE_CODE_USE_BEDROCK, CLAUDE_CODE_USE_VERTEX, CLAUDE_CODE_USE_FOUNDRY } = { ...process.env, ...env };
    return {
      files: {
        '.claude/settings.json': jsonOf({ ...picked(settings, SETTINGS), ...keyCommandsIn(settings), env }),
        '.claude.json': jsonOf(picked(settingsIn(path.join(moved ? folder : homedir(), '.claude.json')), ACCOUNT)),
      },
      tokens: {
        '.claude/.credentials.json': {
          file: path.join(store ? path.resolve(store) : folder, '.credentials.json'),
          renewed: ['claudeAiOauth'],
          dropped: ['mcpOAuth', 'mcpOAuthClientConfig', 'pluginSecrets'],
          refreshTokenIn: ({ claudeAiOauth }) => fieldsOf(claudeAiOauth).refreshToken,
        },
      },
      links: {
        ...(CLAUDE_CODE_USE_BEDROCK ? fromHome('.aws') : {}),
        ...(CLAUDE_CODE_USE_VERTEX ? fromHome('.config/gcloud') : {}),
        ...(CLAUDE_CODE_USE_FOUNDRY ? fromHome('.azure') : {}),
      },
      shared: keychain(),
      env: {
        // The account's connectors are the person's MCP servers too.
        ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
        DISABLE_AUTOUPDATER: '1',
        // Its entry in the keychain is named after a folder that was moved.
        ...(store && process.platform === 'darwin' && { CLAUDE_SECURESTORAGE_CONFIG_DIR: store }),
      },
    };
  },
};

/** They look for the key in the person's own home. */
function keyCommandsIn(settings: Fields): Fields {
  const prefix = process.platform === 'win32' ? '' : `export HOME=${quoteForSh(homedir())}; `;
  const commands = Object.entries(picked(settings, KEY_COMMANDS)).filter(([, command]) => command);
  return Object.fromEntries(commands.map(([key, command]) => [key, `${prefix}${String(command)}`]));
}

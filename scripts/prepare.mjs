// Builds the command where npm makes a package of a checkout, as it does for a git URL. A plain `npm ci` builds nothing.
// Plain JavaScript, since no dependency may be there yet.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
const isOwnInstall = !isGlobal && !env.npm_package_resolved && /^(?:ci|install)/.test(env.npm_command ?? '');
/** For a git URL, npm runs a second npm in its clone, and afterwards this script once more. */
const isSecondNpm = Boolean(env._PACOTE_NO_PREPARE_);

if (isSecondNpm && isGlobal) unlinkClone();
// With `npm pack`, an old build must not stand in for a new one.
if (env.npm_lifecycle_event === 'prepack' || (!isOwnInstall && !existsSync('dist/cli.js'))) {
  // Stdout is npm's, which may be printing JSON. Its flags reach us through the environment, and are not for our build.
  const run = (command) =>
    execSync(`${command} --global=false --location=project --dry-run=false`, { stdio: [0, 2, 2] });
  if (!existsSync('node_modules/esbuild')) run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  run('npm run build');
}

/** The second npm inherits `--global`, and puts a link to the clone where the package is to go. The clone is then deleted. */
function unlinkClone() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const installed = path.join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

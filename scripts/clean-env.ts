import path from 'node:path';

/** What a program needs to find its display and its system, and nothing that leads to the user's accounts. */
const PASSED_ON =
  /^(?:PATH|PATHEXT|SystemRoot|ComSpec|TE?MP|TMPDIR|LANG|TZ|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR)$/i;

export function cleanEnv(home: string): Record<string, string> {
  const passedOn = Object.entries(process.env).flatMap(([name, value]) =>
    value && PASSED_ON.test(name) ? [[name, value] as const] : [],
  );
  return {
    ...Object.fromEntries(passedOn),
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: path.join(home, '.config'),
    XDG_DATA_HOME: path.join(home, '.local/share'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Sample',
    GIT_AUTHOR_EMAIL: 'sample@example.invalid',
    GIT_COMMITTER_NAME: 'Sample',
    GIT_COMMITTER_EMAIL: 'sample@example.invalid',
    npm_config_update_notifier: 'false',
  };
}

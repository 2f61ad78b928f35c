import { AGENTS } from '../agents/agents';
import { LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { quoteForSh } from '../shell/quote';

const NOT_RUNNING =
  "Misslog: this repository's guards and checks are off, because Misslog is not installed or could not start. " +
  'Install the extension, or run "misslog init".';

/** The committed files through which hooks reach the runtime. They name no path of any machine. */
export function launcherFiles(): Record<string, string> {
  const notices = AGENTS.flatMap(({ id, hooks }) => {
    const notice = hooks?.reply('session-start', { toPerson: NOT_RUNNING }).stdout;
    return notice ? [`  ${id}:session-start) printf '%s\\n' ${quoteForSh(notice)} ;;`] : [];
  });
  const script = `#!/bin/sh
# Misslog's hook launcher, version 1. "misslog init" writes this file.
# Usage: hook.sh AGENT MOMENT, with the agent's payload on stdin.
runtime="\${MISSLOG_HOME:-$HOME/.misslog}/runtime"
[ ! -r "$runtime/run.sh" ] || . "$runtime/run.sh"

# Only a machine without a working Misslog gets this far. The agent goes on.
case "$1:$2" in
${notices.join('\n')}
esac
exit 0
`;
  // A checkout with Windows line ends would break the script.
  return { [LAUNCHER_PATH]: script, '.misslog/.gitattributes': 'hook.sh text eol=lf\n' };
}

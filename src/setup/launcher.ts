import { AGENTS } from '../agents/agents';
import { LAUNCHER_PATH, POWERSHELL_LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { quoteForSh } from '../shell/quote';

const NOT_RUNNING =
  "Misslog: this repository's guards and checks are off, because Misslog is not installed or could not start. " +
  'Install the extension, or run "misslog init".';

const HEADING = `# Misslog's hook launcher, version 2. "misslog init" writes this file.
# A hook's command runs it with the agent and the moment as arguments, and the agent's payload on stdin.`;

const FALLBACK = '# Only a machine without a working Misslog gets this far. The agent goes on.';

type Notice = readonly [agent: string, text: string];

/** The committed files through which hooks reach the runtime. They name no path of any machine. */
export function launcherFiles(): Record<string, string> {
  const notices = AGENTS.flatMap(({ id, hooks }): Notice[] => {
    const text = hooks?.reply('session-start', { toPerson: NOT_RUNNING }).stdout;
    return text ? [[id, text]] : [];
  });
  return {
    [LAUNCHER_PATH]: shLauncher(notices),
    [POWERSHELL_LAUNCHER_PATH]: powerShellLauncher(notices),
    // A checkout with Windows line ends would break the one script, and make the other look edited.
    '.misslog/.gitattributes': 'hook.sh text eol=lf\nhook.ps1 text eol=lf\n',
  };
}

function shLauncher(notices: readonly Notice[]): string {
  const cases = notices.map(([agent, text]) => `  ${agent}:session-start) printf '%s\\n' ${quoteForSh(text)} ;;`);
  return `#!/bin/sh
${HEADING}
# Some agents use the login shell, and zsh gives up on a glob that matches nothing.
[ -z "\${ZSH_VERSION:-}" ] || setopt nonomatch
runtime="\${MISSLOG_HOME:-$HOME/.misslog}/runtime"
[ ! -r "$runtime/run.sh" ] || . "$runtime/run.sh"

${FALLBACK}
case "$1:$2" in
${cases.join('\n')}
esac
exit 0
`;
}

function powerShellLauncher(notices: readonly Notice[]): string {
  const cases = notices.map(([agent, text]) => `  '${agent}:session-start' { '${text.replaceAll("'", "''")}' }`);
  return `${HEADING}
param($agent, $moment)
$ErrorActionPreference = 'Stop'
$runtime = if ($env:MISSLOG_HOME) { "$env:MISSLOG_HOME/runtime" } else { "$HOME/.misslog/runtime" }
try { & ([scriptblock]::Create([IO.File]::ReadAllText("$runtime/run.ps1"))) } catch {}

${FALLBACK}
$notice = switch ("\${agent}:$moment") {
${cases.join('\n')}
}
# PowerShell's own output may be wrapped at the console's width.
if ($notice) { [Console]::Out.WriteLine($notice) }
exit 0
`;
}

// The runtime's scripts, which find a Node and start the hook on it. Each returns to the launcher only if that failed.
import { REFUSAL_EXIT_CODE } from '../agents/formats/hook-dialect';

export const MCP_BUNDLE = 'mcp-server.cjs';
/** The code of the MCP server and the extension. */
export const SHARED_BUNDLE = 'shared.pack';

const FIND_NODE = `node=
find_node() {
  for candidate in "$@"; do
    if [ -f "$candidate" ] && [ -x "$candidate" ]; then node=$candidate; return; fi
  done
  node=$(command -v node)
}
for host in "$runtime"/hosts/*.sh; do
  [ -n "$node" ] || [ ! -r "$host" ] || . "$host"
done`;

const SH = `# Misslog's hook runtime, sourced by a repository's .misslog/hook.sh. Each file in hosts/ may name a Node.
${FIND_NODE}
if [ -n "$node" ]; then
  # These slow Node's start, and only checks need them.
  [ "$2" = stop ] || unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
  ELECTRON_RUN_AS_NODE=1 "$node" "$runtime/hook-loader.cjs" "$@"
  case $? in
    # 130 is how it ends after answering an agent that holds stdin open and sends nothing.
    0 | 130) exit 0 ;;
    ${REFUSAL_EXIT_CODE}) exit ${REFUSAL_EXIT_CODE} ;;
  esac
fi
`;

const MCP_SH = `# Misslog's MCP server, sourced by a repository's .misslog/mcp.sh. Each file in hosts/ may name a Node.
${FIND_NODE}
# Git sets these for an alias, and they would mislead it in a submodule.
unset GIT_DIR GIT_WORK_TREE GIT_PREFIX
export ELECTRON_RUN_AS_NODE=1
[ -z "$node" ] || exec "$node" "$runtime/${MCP_BUNDLE}"
`;

// Written for Windows PowerShell 5.1 as well as PowerShell 7.
const POWERSHELL = `# Misslog's hook runtime, run by a repository's .misslog/hook.ps1. Each file in hosts/ may name a Node.
$node = $null
foreach ($file in [IO.Directory]::GetFiles("$runtime/hosts", '*.json') | Sort-Object) {
  $lender = [IO.File]::ReadAllText($file) | ConvertFrom-Json
  if ($lender.listing) {
    $lists = $lender.listing.lists | ForEach-Object { Get-Item $_ -Force -ErrorAction Ignore }
    if (!($lists | Select-String -SimpleMatch $lender.listing.id)) { continue }
  }
  $node = $lender.node
  if (![IO.File]::Exists($node)) { $node = @(Get-Item $lender.anyVersion -Force -ErrorAction Ignore)[0].FullName }
  if (!$node) { $node = @(Get-Command node -CommandType Application -ErrorAction Ignore)[0].Source }
  if ($node) { break }
}
if (!$node) { return }

# PowerShell's own call would recode the streams, and would not wait for an editor's executable.
$start = [Diagnostics.ProcessStartInfo]::new($node, "\`"$runtime/hook-loader.cjs\`" $agent $moment")
$start.UseShellExecute = $false
$start.WorkingDirectory = $PWD.ProviderPath
# With one stream redirected, Windows hands the other two even to a program that has no console.
$start.RedirectStandardError = $true
$start.RedirectStandardInput = [bool]$piped
$start.EnvironmentVariables['ELECTRON_RUN_AS_NODE'] = '1'
# These slow Node's start, and only checks need them.
if ($moment -ne 'stop') { 'NODE_EXTRA_CA_CERTS', 'NODE_OPTIONS' | ForEach-Object { $start.EnvironmentVariables.Remove($_) } }
$hook = [Diagnostics.Process]::Start($start)
if ($piped) {
  $bytes = [Text.Encoding]::UTF8.GetBytes($piped -join "\`n")
  $hook.StandardInput.BaseStream.Write($bytes, 0, $bytes.Length)
  $hook.StandardInput.Close()
}
$hook.StandardError.BaseStream.CopyTo([Console]::OpenStandardError())
$hook.WaitForExit()
if ($hook.ExitCode -eq 0) { exit 0 }
if ($hook.ExitCode -eq ${REFUSAL_EXIT_CODE}) { exit 2 }
`;

export const RUN_SCRIPTS = { 'run.sh': SH, 'run.ps1': POWERSHELL, 'mcp.sh': MCP_SH };

import type { AgentHealth } from '../doctor/diagnose';
import type { Fault } from '../doctor/fault';
import type { CommandSpec } from './command';
import { columns } from './terminal';

export const doctorCommand: CommandSpec = {
  usage: 'doctor',
  summary: 'see whether each agent has our hooks, trusts them and really runs them',
  example: 'misslog doctor',
  async run({ project, terminal }) {
    const diagnosis = await (await import('../doctor/diagnose')).diagnose(project);
    const { ok, faults, agents } = diagnosis;
    const faultLines = (opening: string, { message, mend }: Fault) => [
      terminal.style('red', `${opening}${message}`),
      `  Fix: ${mend}`,
    ];
    const sections = [
      agents.length > 0
        ? columns([['Agent', 'Installed', 'Trusted', 'Test call', 'Firing'], ...agents.map(rowOf)])
        : [],
      agents.flatMap(({ name, notes }) => notes.map((note) => terminal.style('dim', `${name}: ${note}`))),
      [
        ...faults.flatMap((fault) => faultLines('', fault)),
        ...agents.flatMap((agent) => agent.faults.flatMap((fault) => faultLines(`${agent.name}: `, fault))),
      ],
      ok ? [terminal.style('green', 'No fault found.')] : [],
    ];
    const lines = sections.filter((section) => section.length > 0).flatMap((section) => ['', ...section]);
    return { json: diagnosis, lines: lines.slice(1), exitCode: ok ? 0 : 1 };
  },
};

function rowOf({ name, file, trusted, answers, firing, lastRan }: AgentHealth): string[] {
  const testCall = answers === null ? 'not sent' : answers ? 'answered' : 'failed';
  const seen = firing === 'unknown' ? 'not seen yet' : firing;
  return [
    name,
    file ?? 'no',
    trusted,
    testCall,
    lastRan ? `${seen}, last ${new Date(lastRan).toLocaleString()}` : seen,
  ];
}

import type { AgentHealth } from '../doctor/diagnose';
import type { Fault } from '../doctor/fault';
import { command } from './command';
import { columns, paragraphs, toned } from './lines';

export const doctorCommand = command({
  usage: 'doctor',
  summary: 'see whether each agent has our hooks, trusts them and really runs them',
  example: 'misslog doctor',
  async run({ project, host }) {
    const diagnosis = await (await import('../doctor/diagnose')).diagnose(project, host.version);
    const { ok, faults, agents } = diagnosis;
    const faultLines = (opening: string, { message, mend }: Fault) => [
      toned('red', `${opening}${message}`),
      `  Fix: ${mend}`,
    ];
    const sections = [
      agents.length > 0
        ? columns([['Agent', 'Installed', 'Trusted', 'Test call', 'Firing'], ...agents.map(rowOf)])
        : [],
      agents.flatMap(({ name, notes }) => notes.map((note) => toned('dim', `${name}: ${note}`))),
      [
        ...faults.flatMap((fault) => faultLines('', fault)),
        ...agents.flatMap((agent) => agent.faults.flatMap((fault) => faultLines(`${agent.name}: `, fault))),
      ],
      ok ? [toned('green', 'No fault found.')] : [],
    ];
    return { json: diagnosis, lines: paragraphs(sections), exitCode: ok ? 0 : 1 };
  },
});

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

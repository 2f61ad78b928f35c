// What a step's artefact has to hold, and what it says as data.
import { MisslogError } from '../../project/errors';
import { listed } from '../../project/wording';
import { type GateVerdict, sendsBack, type Version } from './artefacts';
import { readFindings } from './read-findings';
import { GATES, readGates, TENANT_GATE } from './read-gates';
import type { Stage } from './stage-schema';

type Reading = Pick<Version, 'gates' | 'findings' | 'lacks'>;

/** `earlier` stand in for the verdicts that the text does not give. */
export function readArtefact(
  step: Stage,
  text: string,
  hasTenants: boolean,
  earlier: readonly GateVerdict[] = [],
): Reading {
  const { said, rest } = readGates(text);
  const gates = GATES.flatMap(({ gate }): GateVerdict[] => {
    const verdict = [...said, ...earlier].find((each) => each.gate === gate);
    return verdict ? [verdict] : gate === TENANT_GATE && !hasTenants ? [] : [{ gate, verdict: 'missing', reason: '' }];
  });
  const missing = step.gates ? gates.filter(({ verdict }) => verdict === 'missing').map(({ gate }) => gate) : [];
  const findings = step.sendBack && readFindings(step.gates ? rest : text);
  const lacking = [
    ...(missing.length > 0 ? [`a verdict on ${listed(missing)}`] : []),
    ...(step.sendBack && !findings ? ['findings with a severity, or the line "No findings"'] : []),
  ];
  return {
    gates: step.gates ? gates : undefined,
    findings,
    lacks: text.trim() ? lacking.join(', and ') || undefined : 'any text',
  };
}

/** A person need not repeat the agent's verdicts. */
export function readEdited(step: Stage, text: string, before: Version): Reading {
  const reading = readArtefact(step, text, false, before.gates);
  if (reading.lacks) throw new MisslogError(`The edited "${step.writes}" lacks ${reading.lacks}.`);
  return reading;
}

/** What sends the work back, a line for each. */
export function objectionsIn({ gates = [], findings = [] }: Version): string[] {
  return [
    ...findings.filter(sendsBack).map(({ text }) => text),
    ...gates
      .filter(({ verdict }) => verdict === 'fail')
      .map(({ gate, reason }) => `The gate "${gate}" fails. ${reason}`.trim()),
  ];
}

// The rounds of one step, and the calls of its agent.
import { describeRound } from '../../flows/loops/round-prompt';
import { loopOf } from '../../flows/runs/loop-of';
import type { Call, Round, Run, Visit } from '../../flows/runs/run';
import { isFile } from '../../project/file-kind';
import { describeFinding, type Finding } from '../../project/finding';
import { oneLine } from '../../project/wording';
import { describeCost } from '../../sessions/cost';
import { hover } from '../display/annotations';
import { coloured, FAILED, verdictIcon } from '../display/row-icons';
import { details, openAt, parent, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';

/** A call stands in its round, or alone while that round has no record yet. */
export function roundRows(repository: Repository, run: Run, visit: Visit): Row[] {
  const { rounds, calls } = visit;
  const callRows = (isWanted: (round: number) => boolean) =>
    calls.filter(({ round }) => isWanted(round)).map((call) => callRow(repository, run, call));
  const [first = Infinity, last = Infinity] = [rounds[0]?.number, rounds.at(-1)?.number];
  const metricName = (loop = loopOf(run, visit)) => (loop?.kind === 'experiment' ? loop.metric.name : '');
  const rowOf = (round: Round): Row => {
    const { number, metric, failures, rubric = [] } = round;
    const isGreen = metric?.kept ?? (failures === 0 && rubric.every(({ pass }) => pass));
    const description = metric
      ? details(`${metricName()} ${metric.value ?? 'not measured'}`, metric.kept ? 'kept' : 'put back', metric.reason)
      : describeRound(round);
    return {
      label: `Round ${number}`,
      description: oneLine(description),
      tooltip: hover(`Round ${number}`, description, metric && `The best so far is ${metric.best}.`),
      iconPath: metric && !metric.kept ? coloured('discard') : verdictIcon(isGreen),
      ...parent(
        () => [...judgedRows(repository, round), ...callRows((each) => each === number)],
        run.state === 'running' && number === last,
      ),
    };
  };
  return [...callRows((round) => round < first), ...rounds.map(rowOf), ...callRows((round) => round > last)];
}

function judgedRows(repository: Repository, { checks, findings, failures, blockedBy, rubric = [] }: Round): Row[] {
  const findingsOf = (name: string) => {
    const rows = findings.filter(({ source }) => source === name).map((finding) => findingRow(repository, finding));
    return rows.length > 0 && parent(() => rows, true);
  };
  const ofChecks = checks.map(({ name, status, reason, seconds, tests }) => ({
    label: oneLine(name),
    description: details(
      oneLine(reason ?? status),
      tests && `${tests.passed} passed, ${tests.failed} failed`,
      `${seconds.toFixed(1)} s`,
    ),
    iconPath: status === 'unfinished' ? coloured('question') : verdictIcon(status === 'passed'),
    ...findingsOf(name),
  }));
  const others = new Set([...blockedBy, ...findings.map(({ source }) => source)]);
  for (const { name } of checks) others.delete(name);
  const ofGuards = [...others].map((name) => ({
    label: oneLine(name),
    description: blockedBy.includes(name) ? 'blocks' : undefined,
    iconPath: coloured('shield', FAILED[1]),
    ...findingsOf(name),
  }));
  const grades = rubric.map(({ line, pass, reason }) => ({
    label: oneLine(line),
    description: oneLine(reason),
    tooltip: hover(line, reason),
    iconPath: verdictIcon(pass),
  }));
  const more = failures > findings.length ? [{ label: `${failures - findings.length} more were found` }] : [];
  return [...ofChecks, ...ofGuards, ...more, ...grades];
}

function findingRow(repository: Repository, finding: Finding): Row {
  const { source, path, line, fix } = finding;
  const isThere = path !== null && isFile(repository.uriOf(path).fsPath);
  return {
    label: oneLine(describeFinding(finding), 300),
    tooltip: hover(source, describeFinding(finding), fix),
    command: isThere ? openAt(repository, path, Math.max(line ?? 1, 1)) : undefined,
  };
}

function callRow(repository: Repository, run: Run, call: Call): Row {
  const { role, agent, model, from, to, ending, error, usage, message, transcript } = call;
  const isAtWork = !ending && run.state === 'running' && run.visits.at(-1)?.calls.at(-1) === call;
  const target = { repository, run: run.id, file: transcript };
  return {
    id: transcript,
    label: isAtWork ? 'The agent is at work' : 'Transcript',
    description: details(
      role,
      agent,
      !isAtWork && ending !== 'done' && (ending ?? 'cut short'),
      !!to && `${Math.round((to - from) / 1000)} s`,
    ),
    tooltip: hover(details(agent, model, describeCost(usage)), error, message),
    iconPath: coloured(isAtWork ? 'loading~spin' : 'comment-discussion'),
    command: ending && { title: 'Open the Transcript', command: 'misslog.openRunTranscript', arguments: [target] },
  };
}

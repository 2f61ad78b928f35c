import { agentsWithIds } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import type { Trust } from '../agents/formats/hook-conditions';
import { filesWithOurHooks, trustOf } from '../agents/formats/installed';
import { readConfig } from '../config/read-config';
import type { HistoryEvent } from '../history/history';
import { HistoryReader } from '../history/history-reader';
import { type Project, requireRepository } from '../project/project';
import { openIndex, sessionsOf } from '../sessions/read-sessions';
import type { SessionIndex } from '../sessions/session-index';
import { agentsInUse } from '../config/detect-agents';
import { type Fault, SET_UP_AGAIN } from './fault';
import { type Firing, firingOf } from './firing';
import { installationFaults, missingHooksFault, oldRuntimeFaults } from './installation';
import { sendProbe } from './send-probe';
import { transcriptHealth, unplacedNote } from './transcript-faults';

export interface AgentHealth extends Pick<Firing, 'firing' | 'lastRan' | 'silentSessions'> {
  readonly id: string;
  readonly name: string;
  /** The file from which it runs our hooks. Null where they are not installed. */
  readonly file: string | null;
  readonly installed: boolean;
  readonly trusted: Trust['state'];
  /** Whether the installed command refused a test payload. Null where none could be sent. */
  readonly answers: boolean | null;
  readonly ignoresRootHooks: boolean;
  /** Counts by type, in its latest transcripts. */
  readonly unknownRecords: Readonly<Record<string, number>>;
  readonly faults: readonly Fault[];
  /** What is worth knowing, and no fault. */
  readonly notes: readonly string[];
}

export interface Diagnosis {
  readonly ok: boolean;
  /** What stands in the way of every agent. */
  readonly faults: readonly Fault[];
  readonly agents: readonly AgentHealth[];
}

/** For each agent in use: are our hooks installed, trusted and really firing? It counts as no hit. */
export async function diagnose(project: Project, version: string): Promise<Diagnosis> {
  requireRepository(project, 'Examining the hooks');
  const config = readConfig(project);
  const events = await new HistoryReader(project).read();
  const faults = installationFaults(project, config);
  const index = await openIndex(project);
  const inUse = agentsWithIds(agentsInUse(project, config));
  const agents = await Promise.all(inUse.map((agent) => examine(project, agent, events, index, faults.length > 0)));
  faults.push(...oldRuntimeFaults(project, version));
  return { ok: faults.length === 0 && agents.every((agent) => agent.faults.length === 0), faults, agents };
}

/** `isExplained` says that a fault which all agents share already accounts for a hook that does not answer. */
async function examine(
  project: Project,
  agent: Agent,
  events: readonly HistoryEvent[],
  index: SessionIndex,
  isExplained: boolean,
): Promise<AgentHealth> {
  const { id, name, hooks } = agent;
  const files = hooks ? filesWithOurHooks(project.root, hooks) : [];
  const [file = null] = files;
  const trust = trustOf(agent, project);
  const { fault: silence, notes: firingNotes, ...firing } = firingOf(project, agent, files, events, sessionsOf(index));
  const summaries = index.summaries.filter((summary) => summary.agent === id);
  const transcripts = transcriptHealth(summaries);
  const unplaced = unplacedNote(
    index.unplaced.filter((task) => task.agent === id),
    summaries,
  );
  const probe = hooks && file && project.trusted ? await sendProbe(project, hooks) : undefined;
  // Only the shared file is passed over: an agent that has one for this clone finds it from anywhere.
  const ignoresRootHooks = agent.conditions.ignoresRootHooks && files.every((each) => each === hooks?.files.shared);

  const faults = [
    !file && missingHooksFault(project, agent),
    trust.state === 'no' && { message: `It skips our hooks: ${trust.reason}.`, mend: trust.mend ?? '' },
    probe?.failure !== undefined &&
      !isExplained && {
        message: `The installed command did not refuse a test call: ${probe.failure}.`,
        ...SET_UP_AGAIN,
      },
    silence,
    transcripts.fault,
  ];
  const notes = [
    trust.state === 'unknown' && `Trust is unknown: ${trust.reason}. ${trust.mend ?? ''}`.trim(),
    ignoresRootHooks && 'Started in a subfolder, it ignores these hooks. Start it at the root.',
    ...firingNotes,
    transcripts.note,
    unplaced,
  ];
  return {
    id,
    name,
    file,
    installed: file !== null,
    trusted: trust.state,
    answers: probe ? probe.failure === undefined : null,
    ...firing,
    ignoresRootHooks,
    unknownRecords: transcripts.unknownRecords,
    faults: faults.filter((fault) => typeof fault === 'object'),
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

// The versions of artefacts, with their gates' verdicts and their findings, and what people decided.
import { type Decided, type GateVerdict, sendsBack, type Version } from '../../flows/stages/artefacts';
import { counted, oneLine } from '../../project/wording';
import { hover } from '../display/annotations';
import { coloured, FAILED, type Icon, PASSED } from '../display/row-icons';
import { details, parent, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';
import type { ShownRun } from './live-runs';

const VERDICTS: Record<GateVerdict['verdict'], Icon> = {
  pass: PASSED,
  fail: FAILED,
  'n/a': ['dash'],
  missing: ['question'],
};
const AUTHORS: Record<Version['by'], string> = {
  agent: 'by the agent',
  person: 'edited by you',
  misslog: 'by Misslog',
};

/** Of one visit. An edit shows as its version. */
export function artefactRows(repository: Repository, shown: ShownRun, visit: number): Row[] {
  const { versions, decisions } = shown.artefacts;
  const ofVersions = versions
    .filter((version) => version.visit === visit)
    .map((version) => {
      const verdicts = verdictRows(version);
      return { ...versionRow(repository, shown, version), ...(verdicts.length > 0 && parent(() => verdicts)) };
    });
  return [
    ...ofVersions,
    ...decisions.filter((each) => each.visit === visit && each.action !== 'edit').map(decisionRow),
  ];
}

export function versionRow(repository: Repository, { run, artefacts }: ShownRun, shown: Version): Row {
  const { artefact, version, by, lacks } = shown;
  const hasOthers = artefacts.versions.some((each) => each.artefact === artefact && each !== shown);
  const target = { repository, run: run.id, artefact, version };
  return {
    label: `${artefact}, version ${version}`,
    description: details(
      hasOthers && artefacts.current(artefact) === shown && 'current',
      AUTHORS[by],
      describeVerdicts(shown),
      lacks && `lacks ${lacks}`,
    ),
    iconPath: lacks ? coloured('warning', 'list.warningForeground') : coloured('file-text'),
    command: { title: 'Open', command: 'misslog.openArtefact', arguments: [target] },
    contextValue: hasOthers ? 'artefact-of-several' : undefined,
    target,
  };
}

export function describeVerdicts({ gates = [], findings }: Version): string {
  const failed = gates.filter(({ verdict }) => verdict === 'fail').length;
  return details(
    failed > 0 && counted(failed, 'gate fails', 'gates fail'),
    findings && counted(findings.length, 'finding'),
  );
}

export function verdictRows({ gates = [], findings = [] }: Version): Row[] {
  const failedFirst = gates.toSorted((a, b) => Number(b.verdict === 'fail') - Number(a.verdict === 'fail'));
  return [
    ...failedFirst.map(({ gate, verdict, reason }) => ({
      label: gate,
      description: details(verdict, oneLine(reason)),
      tooltip: hover(`${gate}: ${verdict}`, reason),
      iconPath: coloured(...VERDICTS[verdict]),
    })),
    ...findings.map(({ severity, text }) => ({
      label: oneLine(text, 300),
      tooltip: hover(severity, text),
      iconPath: sendsBack({ severity, text }) ? coloured(...FAILED) : coloured('info'),
    })),
  ];
}

export function decisionRow({ action, version, to, comment }: Decided): Row {
  const label = {
    approve: `You approved version ${version}`,
    edit: 'You edited it',
    comment: 'You commented',
    retry: 'You asked for a retry',
    pick: `You picked version ${version}`,
    'send-back': `You sent it back to ${to}`,
    stop: 'You stopped the run',
  }[action];
  return {
    label,
    description: comment && oneLine(comment),
    tooltip: hover(label, comment),
    iconPath: coloured('person'),
  };
}

import * as vscode from 'vscode';
import { orNothing } from '../../project/or-nothing';
import { oneLine } from '../../project/wording';
import { absencesOf, describeAbsence, isOpen } from '../../proposals/trying-without/absences';
import { hover } from '../display/annotations';
import { group, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';

/** An item that is off is in no file, and stays in sight here. */
export function absenceRows(repository: Repository): Row[] {
  const rows = (orNothing(() => absencesOf(repository.project)) ?? []).filter(isOpen).map((absence): Row => ({
    id: `absence ${absence.item.id}`,
    label: oneLine(absence.item.label),
    description: describeAbsence(absence),
    iconPath: new vscode.ThemeIcon(absence.state === 'over' ? 'bell' : 'debug-pause'),
    tooltip: hover(absence.item.id, describeAbsence(absence), 'Review Harness says whether its miss is back.'),
    contextValue: 'absence',
    target: { repository, item: absence.item.id },
  }));
  return group('Trying without', rows);
}

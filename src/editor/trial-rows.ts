import * as vscode from 'vscode';
import { orNothing } from '../project/or-nothing';
import { oneLine } from '../project/wording';
import { describeTrial, isOpen, trialsOf } from '../proposals/trying-without/trials';
import { hover } from './plain-text';
import { group, type Row } from './project-tree';
import type { Repository } from './repository';

/** An item that is off is in no file, and stays in sight here. */
export function trialRows(repository: Repository): Row[] {
  const rows = (orNothing(() => trialsOf(repository.project)) ?? []).filter(isOpen).map((trial): Row => ({
    id: `trial ${trial.item.id}`,
    label: oneLine(trial.item.label),
    description: describeTrial(trial),
    iconPath: new vscode.ThemeIcon(trial.state === 'over' ? 'bell' : 'debug-pause'),
    tooltip: hover(trial.item.id, describeTrial(trial), 'Review Harness says whether its miss is back.'),
    contextValue: 'trial',
    target: { repository, item: trial.item.id },
  }));
  return group('Trying Without', rows);
}

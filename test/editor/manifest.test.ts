import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { PROJECT_COMMANDS } from '../../src/editor/commands/command-table';

const { commands, views, viewsWelcome } = manifest.contributes;

describe("the extension's manifest", () => {
  it('enables a command in an untrusted folder just where it only reads', () => {
    const onlyReads = new Map(PROJECT_COMMANDS.map((command) => [`misslog.${command.name}`, command.onlyReads]));
    assert.equal(onlyReads.size, PROJECT_COMMANDS.length);
    assert.deepEqual(
      commands
        .filter(({ command, enablement }) => onlyReads.get(command) !== !enablement)
        .map(({ command }) => command),
      // These two take no project.
      ['misslog.showImpact', 'misslog.refresh'],
    );
  });

  it('gives every view words for a window without a folder', () => {
    assert.deepEqual(
      viewsWelcome.filter(({ when }) => when === 'workspaceFolderCount == 0').map(({ view }) => view),
      views.misslog.map(({ id }) => id),
    );
  });
});

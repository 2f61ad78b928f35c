import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { PROJECT_COMMANDS } from '../../src/editor/commands/command-table';

const { commands, menus, views, viewsWelcome } = manifest.contributes;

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

  it("has each button of a row in that row's menu too, where a keyboard finds it", () => {
    const entries = menus['view/item/context'];
    const keysOf = (isButton: boolean) =>
      entries
        .filter(({ group }) => group.startsWith('inline') === isButton)
        .map(({ command, when }) => `${command} ${when}`);
    assert.deepEqual(
      keysOf(true).filter((key) => !keysOf(false).includes(key)),
      [],
    );
  });

  it('gives every view words for a window without a folder', () => {
    assert.deepEqual(
      viewsWelcome.filter(({ when }) => when === 'workspaceFolderCount == 0').map(({ view }) => view),
      views.misslog.map(({ id }) => id),
    );
  });
});

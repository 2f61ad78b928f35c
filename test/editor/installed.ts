import { mkdtempSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { chooseEditor } from '../../scripts/editor/choose-editor';
import { createProfile, type Editor, type Profile } from '../../scripts/editor/editor';
import { copyExample } from '../../scripts/example';
import { VSIX } from '../../scripts/tool-cache';
import { Scratch } from '../support/scratch';

export interface Installed {
  readonly editor: Editor;
  readonly profile: Profile;
  readonly scratch: Scratch;
}

/** A fresh profile with the packaged extension in it, and a copy of the example to open. */
export async function installOnExample(settings: object = {}, home = homedir()): Promise<Installed> {
  const editor = await chooseEditor('test');
  const profile = await createProfile(home, settings);
  const scratch = new Scratch(path.join(mkdtempSync(path.join(tmpdir(), 'work-')), 'meeting-rooms'), home);
  await Promise.all([copyExample(scratch.root, profile.env), editor.manage(profile, ['--install-extension', VSIX])]);
  return { editor, profile, scratch };
}

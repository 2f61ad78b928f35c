// Opens the packaged extension on a scratch copy of the example, with a scratch home.
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chooseEditor } from './editor/choose-editor';
import { createProfile } from './editor/editor';
import { copyExample } from './example';
import { install, VSIX } from './tool-cache';

const editor = await chooseEditor('person');
const scratch = await realpath(await mkdtemp(path.join(tmpdir(), 'misslog-')));
try {
  const folder = path.join(scratch, 'meeting-rooms');
  const profile = await createProfile(path.join(scratch, 'home'));
  await Promise.all([install`npm run package`, copyExample(folder, profile.env)]);
  await editor.manage(profile, ['--install-extension', VSIX]);
  await editor.show(profile, folder);
} finally {
  await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
}

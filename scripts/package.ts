import { createVSIX } from '@vscode/vsce';
import { VSIX } from './tool-cache';

// The project has no public address for the README's relative links to be rewritten to.
await createVSIX({ packagePath: VSIX, dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false });

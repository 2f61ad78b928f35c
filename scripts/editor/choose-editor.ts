import { findOnPath } from '../tool-cache';
import { codeServer } from './code-server';
import { desktop } from './desktop';
import type { Editor } from './editor';

/** A person would rather have a window. Tests would rather not, so they take code-server wherever it can be had. */
export function chooseEditor(user: 'person' | 'test'): Promise<Editor> {
  const hasDesktop = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  const micromamba = findOnPath('micromamba');
  if (micromamba && !(hasDesktop && user === 'person')) return codeServer();
  if (hasDesktop) return desktop();
  throw new Error('There is no desktop here. Put micromamba on PATH to use code-server, or run this under xvfb-run.');
}

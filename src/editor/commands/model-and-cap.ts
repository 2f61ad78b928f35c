// Escape keeps a setting as it was, and an empty answer takes it away.
import { messageOf } from '../../project/errors';
import { readCap } from '../../runners/spending';
import { askText } from '../display/ask';

export function askForModel(value: string | undefined): Promise<string | undefined> {
  return changed({ prompt: "The model, by the agent's own name for it", value });
}

export function askForCap(value: string | undefined): Promise<string | undefined> {
  return changed({
    prompt: "In the agent's dollars or credits, or in tokens: 5, 2M-tokens",
    value,
    flawIn: capFlaw,
  });
}

async function changed(options: Parameters<typeof askText>[0]): Promise<string | undefined> {
  const typed = await askText({ ...options, ignoreFocusOut: true });
  return typed === undefined ? options.value : typed.trim() || undefined;
}

function capFlaw(text: string): string | undefined {
  try {
    if (text.trim()) readCap(text.trim());
    return undefined;
  } catch (error) {
    return messageOf(error).replace('--max-cost', 'The cap');
  }
}

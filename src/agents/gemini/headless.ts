import { parseJson } from '../../project/json';
import type { Headless } from '../formats/headless';
import { fieldsOf, textOf } from '../formats/payload';

export const geminiHeadless: Headless = {
  program: 'gemini',
  provider: 'Google',
  signIn: 'gemini',
  asking: { args: ['--output-format=json', '--approval-mode=default', '--skip-trust'] },
  outcomeOf(stdout) {
    const { response, error } = fieldsOf(parseJson(stdout));
    return { answer: textOf(response), error: textOf(fieldsOf(error).message) };
  },
};

import { type Choice, pickWhileTyping } from '../display/ask';

/** One of the options, or whatever is typed. Null where `none` is taken, and undefined on Escape. */
export async function pickOrType(
  title: string,
  question: string,
  options: readonly string[],
  none: string,
): Promise<string | null | undefined> {
  const choiceOf = (answer: string) => ({ label: answer, answer });
  const picked = await pickWhileTyping<Choice & { answer: string | null }>(
    { title, placeHolder: `${question} Pick one, or type it.`, ignoreFocusOut: true },
    (value, list) => {
      const typed = value.trim();
      const own =
        typed && !options.includes(typed) ? [{ ...choiceOf(typed), description: 'as typed', alwaysShow: true }] : [];
      list.show([...own, ...options.map(choiceOf), { icon: 'law', label: none, answer: null, alwaysShow: true }]);
    },
  );
  return picked?.choice.answer;
}

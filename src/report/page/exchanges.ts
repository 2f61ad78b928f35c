// The dialog behind each number of a before-and-after.
import { html, nothing, render, type TemplateResult } from 'lit-html';
import { counted, listed } from '../../project/wording';
import type { BeforeAndAfter, SharedPeriod } from '../before-and-after';
import { figure, longDay, perHundred } from '../figures';

const SIDES = [
  ['before', 'Before'],
  ['after', 'After'],
  ['setAside', 'Set aside, as what prompted it'],
] as const;

export function showExchanges(comparison: BeforeAndAfter, opened: 'before' | 'after', log: string): void {
  const { item, miss, what, date, reason, models, measures } = comparison;
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.setAttribute('aria-labelledby', 'exchanges-heading');
  dialog.setAttribute('closedby', 'any');
  dialog.addEventListener('close', () => dialog.remove());
  const contents = html`<button @click=${() => dialog.close()}>Close</button>
    <h2 id="exchanges-heading">${item}</h2>
    <p class="answer">Added on ${longDay(date)} for #${miss}: ${what}</p>
    <p>${reason} ${models && `The model was ${listed(models.before)} before, and ${listed(models.after)} after.`}</p>
    ${measures.map(
      (measure, index) =>
        html`<h3>${measure.label}</h3>
          ${SIDES.map(([side, name]) => {
            const own = measure[side];
            return own && (side !== 'setAside' || own.count > 0)
              ? period(name, own, index === 0 && side === opened, log)
              : nothing;
          })}`,
    )}`;
  render(contents, dialog);
  dialog.showModal();
}

function period(name: string, own: SharedPeriod, isOpen: boolean, log: string): TemplateResult {
  const { from, to, count, sessions, rate, interval, exchanges } = own;
  const notes = [
    from && to && `From ${longDay(from)} to ${longDay(to)}.`,
    count === 0 && 'There is no exchange to open.',
    count > exchanges.length && `These are the latest ${exchanges.length}.`,
    exchanges.some(({ link }) => link) && 'Each opens in the editor, on the machine that has the session.',
  ];
  const rated =
    rate !== null && interval ? `${perHundred(rate)} for each 100 (95%: ${interval.map(perHundred).join('–')})` : '';
  return html`<details ?open=${isOpen}>
    <summary>
      ${name}:
      ${sessions > 0 ? `${figure(count)} in ${counted(sessions, 'session')}` : `${figure(count)}, with no sessions`}
      <span class="note">${rated}</span>
    </summary>
    <ul>
      ${exchanges.map((each) => html`<li>${exchange(each, log)}</li>`)}
    </ul>
    <p class="note">${notes.filter(Boolean).join(' ')}</p>
  </details>`;
}

function exchange({ day, link, logLine }: SharedPeriod['exchanges'][number], log: string): TemplateResult {
  if (link) return html`<a class="exchange" href=${link}>${longDay(day)}</a>`;
  if (logLine === undefined) return html`${longDay(day)}`;
  // A link to the log would put this machine's paths in a file that gets shared.
  const isInEditor = document.documentElement.dataset.feed === 'editor';
  return html`${isInEditor ? html`<a class="exchange" href="#" data-line=${logLine}>${longDay(day)}</a>` : longDay(day)}
    <span class="note">${log}:${logLine}</span>`;
}

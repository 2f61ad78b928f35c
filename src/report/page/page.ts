import { html, nothing, type TemplateResult } from 'lit-html';
import type { Answer } from '../answer';
import { longDay } from '../figures';
import type { EverySection, Report } from '../report';
import { cost } from './cost';
import { drift } from './drift';
import { evals } from './evals';
import { items } from './items';
import { loops } from './loops';
import { repeats } from './repeats';

type Name = keyof EverySection;

const VIEWS: { [Each in Name]: { question: string; body: (section: EverySection[Each]) => unknown } } = {
  repeats: { question: 'Are repeat misses going down?', body: repeats },
  items: { question: 'Which items earn their place?', body: items },
  evals: { question: 'How did the latest eval go?', body: evals },
  loops: { question: 'Do loops and flows get the work done?', body: loops },
  cost: { question: 'What does the harness cost?', body: cost },
  drift: { question: 'What drifted?', body: drift },
};

export function page(report: Report | null, failure: string | undefined): TemplateResult {
  const notice = report ? `This page is out of date. ${failure}` : failure;
  return html`
    <div role="status">${failure ? html`<p class="notice">${notice}</p>` : nothing}</div>
    ${report ? contents(report) : failure ? nothing : html`<p class="note">Reading the project…</p>`}
  `;
}

function contents({ project, day, isEmpty, sections }: Report): TemplateResult {
  const present = Object.entries(sections) as [Name, EverySection[Name]][];
  const { headline, detail } = sections.repeats.answer;
  return html`
    <header>
      <p class="masthead"><b>${project}</b> <span>Misslog report</span> <span>${longDay(day)}</span></p>
      <h1>${isEmpty ? 'Nothing to report yet' : headline}</h1>
      <p class="lead">${isEmpty ? 'This page will show whether your agents stop repeating their mistakes.' : detail}</p>
    </header>
    ${
      isEmpty
        ? firstSteps()
        : html`<nav aria-label="At a glance">
              ${present.filter(([name]) => name !== 'repeats').map(([name, { answer }]) => card(name, answer))}
            </nav>
            ${present.map(([name, data]) => section(name, data))}`
    }
  `;
}

function card(name: Name, { headline, tone }: Answer): TemplateResult {
  return html`<a class=${tone} href="#${name}" @click=${goTo(name)}>
    <span>${VIEWS[name].question}</span> <b>${headline}</b>
  </a>`;
}

/** A webview scrolls to a fragment, but leaves the focus behind. */
const goTo = (id: string) => () => document.getElementById(id)?.focus({ preventScroll: true });

function section<Each extends Name>(name: Each, data: EverySection[Each]): TemplateResult {
  const { question, body } = VIEWS[name];
  const { headline, detail } = data.answer;
  return html`<section id=${name} tabindex="-1" aria-labelledby="${name}-heading">
    <h2 id="${name}-heading">${question}</h2>
    ${name === 'repeats' ? nothing : html`<p class="answer"><b>${headline}.</b> ${detail}</p>`} ${body(data)}
  </section>`;
}

function firstSteps(): TemplateResult {
  const step = (title: string, why: string, command: string, inEditor: string) =>
    html`<li>
      <h2>${title}</h2>
      <p>${why}</p>
      <p class="note"><b>${inEditor}</b> in the editor, or <code>misslog ${command}</code></p>
    </li>`;
  return html`<ol class="steps">
    ${step('Set up', 'Misslog finds your agents and checks, and starts to count.', 'init', 'Set Up Misslog')}
    ${step(
      'Log a miss',
      'When an agent gets something wrong, write one line. Each time that it happens again goes on the timeline.',
      'log "what happened"',
      'Log a Miss',
    )}
    ${step(
      'Approve a mechanism',
      'A miss that repeats gets a proposal. Once you approve it, this page compares before and after.',
      'propose',
      'Approve Proposal',
    )}
  </ol>`;
}

// The entry of the page's script, which runs in a browser or in the editor's webview.
import { render } from 'lit-html';
import type { Update } from '../live-report';
import type { Report } from '../report';
import { page } from './page';
import './theme.css';
import './page.css';
import './chart.css';
import './table.css';
import './exchanges.css';
import './print.css';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const main = document.querySelector('main') ?? document.body;
let report = JSON.parse(document.getElementById('report')?.textContent ?? 'null') as Report | null;
let failure: string | undefined;

/** Rendering changes only what differs, which keeps the scroll, the focus and what is unfolded. */
function show(update?: Update): void {
  if (update) [report, failure] = 'report' in update ? [update.report, undefined] : [report, update.failure];
  const focused = main.querySelector(':focus');
  const top = focused?.getBoundingClientRect().top ?? -1;
  render(page(report, failure), main);
  // The browser holds the top of the window still, but a row may be added between that and the focus.
  if (focused?.isConnected && top >= 0 && top < innerHeight) scrollBy(0, focused.getBoundingClientRect().top - top);
}

function followEditor(): void {
  const editor = acquireVsCodeApi();
  addEventListener('message', ({ data }: MessageEvent<Update>) => show(data));
  const openInEditor = (event: Event) => {
    const anchor = (event.target as Element).closest<HTMLElement>('a.exchange');
    if (!anchor) return;
    event.preventDefault();
    // The editor would hand the link to the system too.
    event.stopPropagation();
    const { line } = anchor.dataset;
    editor.postMessage(line ? { logLine: Number(line) } : { link: anchor.getAttribute('href') });
  };
  document.body.addEventListener('click', openInEditor);
  editor.postMessage('ready');
}

/** The server reads nothing while no page listens, so a hidden tab stops listening. */
function followServer(): void {
  let stream: EventSource | undefined;
  const listenIfInView = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource('updates');
    stream.onmessage = ({ data }: MessageEvent<string>) => show(JSON.parse(data) as Update);
    stream.onerror = () => show({ failure: 'The server has stopped.' });
  };
  document.addEventListener('visibilitychange', listenIfInView);
  listenIfInView();
}

/** Paper cannot be unfolded. */
function unfoldForPrinting(): void {
  const folded = [...main.querySelectorAll<HTMLDetailsElement>('details.more:not([open])')];
  for (const each of folded) each.open = true;
  addEventListener('afterprint', () => folded.forEach((each) => (each.open = false)), { once: true });
}

show();
addEventListener('beforeprint', unfoldForPrinting);
if (document.documentElement.dataset.feed === 'editor') followEditor();
if (document.documentElement.dataset.feed === 'server') followServer();

import { plot, type PlotOptions } from '@observablehq/plot';
import { html, type TemplateResult } from 'lit-html';

type Draw = (width: number) => PlotOptions;

/** Drawn at its real width, so that its text keeps its size in a narrow window. */
class Chart extends HTMLElement {
  private draw: Draw | undefined;
  private drawnWidth = 0;
  private readonly sizes = new ResizeObserver(() => {
    if (this.clientWidth !== this.drawnWidth) requestAnimationFrame(() => this.redraw());
  });

  set options(draw: Draw) {
    this.draw = draw;
    this.redraw();
  }

  connectedCallback(): void {
    this.redraw();
    this.sizes.observe(this);
  }

  disconnectedCallback(): void {
    this.sizes.disconnect();
  }

  private redraw(): void {
    const width = this.clientWidth;
    if (!this.draw || width === 0) return;
    const svg = plot({ width, ...this.draw(width) });
    // The content policy allows no style sheet but the page's own.
    svg.querySelector('style')?.remove();
    svg.setAttribute('aria-hidden', 'true');
    this.replaceChildren(svg);
    this.drawnWidth = width;
  }
}

customElements.define('misslog-chart', Chart);

/** A screen reader gets the label, and the figures from a table beside it. */
export function chart(label: string, draw: Draw): TemplateResult {
  return html`<misslog-chart role="img" aria-label=${label} .options=${draw}></misslog-chart>`;
}

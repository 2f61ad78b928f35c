import { matchingFiles } from './file-list';
import type { Check } from './schema';

/** How many runs in a row a file may set off by changing during the run before. Past that, the check itself writes it. */
const MAX_ECHOES = { source: 10, unknown: 2 };

/** A check that was meant for stop is slower, and waits until the writing seems to be over. */
const DEBOUNCE_MS = { save: 300, stop: 3000 };

type Run = (id: string, check: Check, files: string[], signal: AbortSignal) => Promise<void>;

interface Lane {
  check: Check;
  readonly waiting: Set<string>;
  timer?: NodeJS.Timeout;
  running?: { readonly files: readonly string[]; readonly control: AbortController };
}

/** Turns a stream of file changes into runs of checks: debounced, cancellable, and one at a time for each check. */
export class CheckScheduler {
  private readonly lanes = new Map<string, Lane>();
  private readonly sources = new Set<string>();
  private readonly echoes = new Map<string, number>();

  constructor(
    private readonly run: Run,
    private readonly onChange: () => void,
  ) {}

  get running(): string[] {
    return [...this.lanes].filter(([, lane]) => lane.running).map(([id]) => id);
  }

  /** A person's save makes the current run pointless, so it is restarted. */
  saved(checks: ReadonlyMap<string, Check>, files: readonly string[]): void {
    for (const file of files) this.markAsSource(file);
    for (const lane of this.enqueue(checks, files)) {
      for (const file of lane.running?.files ?? []) lane.waiting.add(file);
      lane.running?.control.abort();
    }
  }

  /** Any other write lets the current run finish: it may be the check's own. */
  written(checks: ReadonlyMap<string, Check>, files: readonly string[]): void {
    if (this.running.length === 0) for (const file of files) this.markAsSource(file);
    const isEcho = (file: string) =>
      (this.echoes.get(file) ?? 0) >= MAX_ECHOES[this.sources.has(file) ? 'source' : 'unknown'];
    this.enqueue(
      checks,
      files.filter((file) => !isEcho(file)),
    );
  }

  cancel(): void {
    for (const lane of this.lanes.values()) {
      clearTimeout(lane.timer);
      lane.timer = undefined;
      lane.waiting.clear();
      lane.running?.control.abort();
    }
  }

  private markAsSource(file: string): void {
    this.sources.add(file);
    this.echoes.delete(file);
  }

  private enqueue(checks: ReadonlyMap<string, Check>, files: readonly string[]): Lane[] {
    return [...checks].flatMap(([id, check]) => {
      const matching = matchingFiles(check, files);
      if (matching.length === 0) return [];
      const lane = Object.assign(this.lanes.get(id) ?? { waiting: new Set<string>() }, { check });
      this.lanes.set(id, lane);
      for (const file of matching) lane.waiting.add(file);
      this.debounce(id, lane);
      return [lane];
    });
  }

  private debounce(id: string, lane: Lane): void {
    clearTimeout(lane.timer);
    lane.timer = setTimeout(
      () => {
        lane.timer = undefined;
        void this.start(id, lane);
      },
      lane.check.on.includes('save') ? DEBOUNCE_MS.save : DEBOUNCE_MS.stop,
    );
  }

  private async start(id: string, lane: Lane): Promise<void> {
    if (lane.running || lane.timer || lane.waiting.size === 0) return;
    const running = { files: [...lane.waiting], control: new AbortController() };
    lane.waiting.clear();
    lane.running = running;
    this.onChange();
    try {
      await this.run(id, lane.check, running.files, running.control.signal);
    } finally {
      lane.running = undefined;
      for (const file of lane.waiting) this.echoes.set(file, (this.echoes.get(file) ?? 0) + 1);
      this.onChange();
      void this.start(id, lane);
    }
  }
}

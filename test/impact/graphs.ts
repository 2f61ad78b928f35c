import { KnowledgeGraph } from '../../src/impact/knowledge-graph';
import type { Reached } from '../../src/impact/links';
import { type Files, Scratch } from '../support/scratch';

export const SHOP = {
  'src/money.ts': 'export const cents = 1;\n',
  'src/cart.ts': "import 'zod';\nimport { cents } from './money';\n",
  'src/api/checkout.ts': "import '../cart';\n",
  'src/api/index.ts': "export * from './checkout';\n",
  'src/index.ts': "import './api';\n",
  'test/cart.test.ts': "import '../src/cart';\n",
};

export const RECORDS = {
  'docs/failure-log.md': [
    '| # | Request | What happened | Times | Fix direction |',
    '|---|---|---|---|---|',
    '| 1 | Fix checkout.ts | Skipped the tax | 1 | |',
    '| 2 | Add a discount | Used floats in `src/money.ts` | 2 | |',
    '| 3 | Tidy up | Renamed index.ts | 1 | |',
    '',
  ].join('\n'),
  '.misslog/memory/lessons/frozen.md': '# Carts are frozen\n\nCopy before a change in src/cart.ts.\n',
  '.misslog/memory/quarantine/guess.md': '# A guess\n\nsrc/money.ts is unused.\n',
};

export function graphOf(files: Files): KnowledgeGraph {
  return new KnowledgeGraph(Scratch.repository(files).project);
}

export function namesOf(reached: readonly Reached[] | null | undefined): string[] | undefined {
  return reached?.map(({ file }) => file);
}

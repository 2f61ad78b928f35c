// Loops and a flow for the tests of the views and of the report, with one agent that serves them all.
import { GOOD_VALUE } from './loops';

export const DEFINITIONS = {
  '.misslog/loops/fix.json': { description: 'Make the value good.', maxIterations: 3, checks: [GOOD_VALUE] },
  '.misslog/loops/trim.json': {
    kind: 'experiment',
    maxIterations: 3,
    target: ['notes.txt'],
    metric: { name: 'TODOs', run: 'grep -c TODO notes.txt', extract: String.raw`(\d+)`, direction: 'minimize' },
  },
  '.misslog/flows/plan.json': {
    steps: [
      { id: 'look', tools: 'read-only', prompt: 'Look around.' },
      {
        id: 'design',
        tools: 'read-only',
        reads: ['look'],
        writes: 'brief',
        prompt: 'Design it.',
        gates: true,
        checkpoint: true,
      },
      { id: 'sum-up', tools: 'read-only', reads: ['brief'], prompt: 'Sum it up.' },
    ],
  },
  value: 'bad\n',
  'notes.txt': 'Rooms are booked by the hour.\nTODO one\nTODO two\nTODO three\n',
};

const GATES = [
  'Domain alignment: PASS',
  'Generality: PASS',
  'Data ownership: PASS',
  'Layer boundaries: PASS',
  'Reuse: FAIL - There is a parser already',
];

/** Its prompts are kept beside the repository, as `prompt-STEP`. */
export const AGENT = `case $MISSLOG_STEP.$MISSLOG_ROUND in
  fix.*) echo good > value ;;
  trim.2) echo TODO more >> notes.txt ;;
  trim.*) kept=$(sed 2d notes.txt); echo "$kept" > notes.txt ;;
  design.*) printf '%s\\n' "Use a map, draft $$." ${GATES.map((line) => `'${line}'`).join(' ')} ;;
  *) cat > "../prompt-$MISSLOG_STEP"; echo Nothing stands out. ;;
esac`;

// Usage: npm run bench [-- NAME…]
import { cpus } from 'node:os';
import { mochaHooks as isolation } from '../test/support/isolation';
import { listing, listingMemories, logging, proposing } from './command-line';
import { copies } from './copies';
import { editor, idleEditor } from './editor';
import { keeping, makingSkills, narrowing } from './drafting';
import { evals } from './evals';
import { graph } from './graph';
import { preTool } from './hooks';
import { experiments, loops } from './loops';
import { mcp } from './mcp';
import { memories } from './memories';
import { outcomes } from './outcomes';
import { replaying } from './replay';
import { review } from './review';
import { reporting } from './report';
import { searching } from './search';
import { sessions } from './sessions';
import { largeRepository, reusedChecks } from './turns';

const JOBS = {
  'pre-tool': preTool,
  large: largeRepository,
  reuse: reusedChecks,
  sessions,
  memories,
  replay: replaying,
  outcomes,
  review,
  graph,
  mcp,
  copies,
  evals,
  loops,
  experiments,
  list: listing,
  'memory-list': listingMemories,
  log: logging,
  search: searching,
  propose: proposing,
  skill: makingSkills,
  keep: keeping,
  narrow: narrowing,
  report: reporting,
  editor,
  idle: idleEditor,
};
const chosen = process.argv.slice(2);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
try {
  for (const [name, job] of Object.entries(JOBS)) {
    isolation.beforeEach();
    if (chosen.length === 0 || chosen.includes(name)) await job();
  }
} finally {
  isolation.afterAll();
}

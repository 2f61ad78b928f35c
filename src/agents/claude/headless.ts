import path from 'node:path';
import { ancestors } from '../../project/paths';
import { flag, type Headless, lastOf, outcomeOfResult, type Task } from '../formats/headless';
import { type Fields, fieldsOf } from '../formats/payload';
import type { Usage } from '../formats/transcript';
import { numberOf, sumOf } from '../formats/transcript-text';
import { claudeCarrier } from './carrier';
import { readRecord } from './transcript-records';

const PRINTING = ['--print', '--output-format=stream-json', '--verbose', '--no-session-persistence'];

export const claudeHeadless: Headless = {
  program: 'claude',
  provider: 'Anthropic',
  signIn: 'claude auth login',
  inCi: { install: 'npm install --global @anthropic-ai/claude-code', key: 'ANTHROPIC_API_KEY', maxCost: '40' },
  carrier: claudeCarrier,

  asking: () => ({
    args: [...PRINTING, '--tools=', '--safe-mode', '--strict-mcp-config'],
    env: {
      // Even without tools, it would send along every file that the prompt names after an "@".
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      // It would try a key that was refused ten times, over minutes.
      CLAUDE_CODE_MAX_RETRIES: '2',
    },
  }),

  working: (task) => ({
    args: [
      ...PRINTING,
      ...permissionsFor(task),
      ...flag('model', task.model),
      ...flag('max-budget-usd', task.maxDollars),
      ...flag(
        'settings',
        task.isCleanHome ? JSON.stringify({ claudeMdExcludes: steeringAbove(task.root) }) : undefined,
      ),
    ],
    env: {
      // More than for a question, since giving up loses work that was paid for.
      CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? '5',
      ...(task.isCleanHome && { CLAUDE_CODE_TMPDIR: task.scratch }),
      ...(task.isSandboxed && { IS_SANDBOX: '1' }),
    },
  }),

  outcomeOf(events) {
    const result = lastOf(events, 'result');
    const isOverBudget = result.subtype === 'error_max_budget_usd';
    return { ...outcomeOfResult(events), isOverBudget, usage: result.modelUsage ? usageIn(result) : undefined };
  },

  stepsIn(events) {
    const memory = {};
    return events.flatMap((event) => readRecord({ ...event, isSidechain: Boolean(event.parent_tool_use_id) }, memory));
  },
};

function permissionsFor({ tools, isSandboxed }: Task): string[] {
  if (tools === 'read-only')
    return ['--tools=Read,Grep,Glob,Skill', '--permission-mode=dontAsk', '--strict-mcp-config'];
  if (tools === 'edits') return ['--permission-mode=acceptEdits'];
  // As root, it skips its questions only in a sandbox.
  if (isSandboxed || process.getuid?.() !== 0) return ['--permission-mode=bypassPermissions'];
  return ['--permission-mode=acceptEdits', '--allowedTools=Bash,Read,Edit,Write,Skill,WebFetch,WebSearch'];
}

/** It takes steering from every folder up to the top, and the person's home may be one of them. */
function steeringAbove(root: string): string[] {
  return ancestors(path.dirname(root))
    .map((folder) =>
      folder
        .replaceAll(path.sep, '/')
        .replace(/\/$/, '')
        .replace(/[()[\]{}*?!]/g, '\\$&'),
    )
    .flatMap((folder) => [`${folder}/*.md`, `${folder}/.claude/**`]);
}

/** The result's own `usage` leaves subagents out. */
function usageIn({ modelUsage, total_cost_usd }: Fields): Usage {
  const models = Object.values(fieldsOf(modelUsage)).map(fieldsOf);
  const sum = (...keys: string[]) => sumOf(...models.flatMap((model) => keys.map((key) => model[key])));
  return {
    inputTokens: sum('inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'),
    outputTokens: sum('outputTokens'),
    dollars: numberOf(total_cost_usd),
  };
}

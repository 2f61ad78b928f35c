import { unescape } from 'node:querystring';
import * as z from 'zod/mini';
import type { Located } from './located';

const maybeText = z.optional(z.string());
const maybeNumber = z.optional(z.number());
const listOf = <Item extends z.ZodMiniType>(item: Item) => z.catch(z.array(item), []);

const location = z.object({
  artifactLocation: z.optional(z.object({ uri: maybeText, index: maybeNumber })),
  region: z.optional(z.object({ startLine: maybeNumber, startColumn: maybeNumber })),
});

const result = z.object({
  ruleId: z.nullish(z.string()),
  kind: maybeText,
  level: maybeText,
  message: z.object({ text: maybeText, markdown: maybeText }),
  locations: listOf(z.object({ physicalLocation: z.optional(location) })),
  suppressions: listOf(z.object({ status: maybeText })),
  fixes: listOf(z.unknown()),
});

const rule = z.object({ id: z.string(), defaultConfiguration: z.optional(z.object({ level: maybeText })) });

const run = z.object({
  tool: z.object({ driver: z.object({ name: z.string(), rules: listOf(rule) }) }),
  artifacts: listOf(z.object({ location: z.optional(z.object({ uri: maybeText })) })),
  results: listOf(z.catch(z.optional(result), undefined)),
});

/** Of each run its errors, or else its warnings, or else its notes. Throws on what is no SARIF. */
export function readSarif(json: string): Located[] {
  const { runs } = z.object({ runs: z.array(run) }).parse(JSON.parse(json));
  return runs.flatMap(({ tool: { driver }, artifacts, results }) => {
    const defaults = new Map(driver.rules.map(({ id, defaultConfiguration }) => [id, defaultConfiguration?.level]));
    const failing = results
      .filter((each) => each !== undefined)
      .filter(
        ({ kind = 'fail', suppressions }) =>
          kind === 'fail' && suppressions.every(({ status }) => status === 'rejected'),
      );
    const byLevel = ['error', 'warning', 'note'].map((wanted) =>
      failing.filter(({ level, ruleId }) => (level ?? defaults.get(ruleId ?? '') ?? 'warning') === wanted),
    );
    return (byLevel.find((found) => found.length > 0) ?? []).map(({ ruleId, message, locations, fixes }) => {
      const { artifactLocation: artifact, region } = locations[0]?.physicalLocation ?? {};
      const uri = artifact?.uri ?? artifacts[artifact?.index ?? -1]?.location?.uri;
      return {
        file: uri?.startsWith('file:') ? uri : uri && unescape(uri),
        line: region?.startLine,
        column: region?.startColumn,
        code: ruleId ?? undefined,
        message: message.text ?? message.markdown ?? ruleId ?? '',
        fixableBy: fixes.length > 0 ? driver.name.toLowerCase() : undefined,
      };
    });
  });
}

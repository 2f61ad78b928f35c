import type { Report } from '../gate/check-all';
import { printable } from './terminal';

export type Annotation = Report['findings'][number];

/** Workflow commands, which GitHub shows on the lines of a pull request. */
export function githubAnnotations(findings: readonly Annotation[]): string {
  const escape = (text: string, special: RegExp) => printable(text).replace(special, encodeURIComponent);
  const commands = findings.map(({ severity, source, path, line, message, fix }) => {
    const properties = Object.entries({ file: path, line, title: `Misslog: ${source}` })
      .filter(([, value]) => value !== null)
      .map(([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`);
    return `::${severity} ${properties.join(',')}::${escape(`${message}\n${fix}`, /[%\r\n]/g)}\n`;
  });
  return commands.join('');
}

/** Code scanning rejects a result without a place, so `fallback` stands in. */
export function sarifOf(findings: readonly Annotation[], version: string, fallback: string): object {
  const rules = [...new Set(findings.map(({ source }) => source))].map((id) => ({ id }));
  const results = findings.map(({ severity, source, path, line, message, fix }) => {
    const artifactLocation = { uri: (path ?? fallback).split('/').map(encodeURIComponent).join('/') };
    return {
      ruleId: source,
      level: severity,
      message: { text: `${message}\n${fix}` },
      locations: [{ physicalLocation: { artifactLocation, region: { startLine: line ?? 1 } } }],
    };
  });
  return { version: '2.1.0', runs: [{ tool: { driver: { name: 'Misslog', version, rules } }, results }] };
}

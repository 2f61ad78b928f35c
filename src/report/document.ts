// The one HTML document behind the file, the server and the webview.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Report } from './report';

/** Where the page gets later reports from: nowhere, its server's stream, or the editor's messages. */
export type Feed = 'none' | 'server' | 'editor';

/** Without a report, the page waits for its feed. */
export function reportDocument(dist: string, feed: Feed, report?: Report): string {
  const built = (extension: string) => readFileSync(path.join(dist, `report-page.${extension}`), 'utf8');
  const [script, style] = [built('js'), built('css')];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    ...(feed === 'server' ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const answers = Object.values(report?.sections ?? {}).map(
    ({ answer }) => `<p><b>${asText(answer.headline)}</b> ${asText(answer.detail)}</p>`,
  );
  return `<!doctype html>
<html lang="en" data-feed="${feed}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${report ? `${asText(report.project)}: ` : ''}Misslog report</title>
<style>${style}</style>
</head>
<body>
<main></main>
<noscript>${answers.join('')}<p>The charts and tables need JavaScript.</p></noscript>
<script type="application/json" id="report">${JSON.stringify(report ?? null).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

function asText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const NO_EDITOR = { regex: '^vscode$', message: 'Only src/editor talks to the editor.' };
const NO_AGENT = { regex: '/agents/(?!formats/|agents$)', message: 'Reach an agent through AGENTS.' };
const restricting = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const PLAIN_TEXT = "Go through src/editor/display, which keeps users' text from becoming icons and links.";
const SHOWING_TEXT = [
  'MemberExpression[property.name=/^(show(QuickPick|InputBox|\\w+Message)|create(QuickPick|InputBox|StatusBarItem|TreeView))$/]',
  'MemberExpression[property.name=/^(withProgress|setStatusBarMessage)$/]',
  'NewExpression[callee.property.name=/^(MarkdownString|CodeLens|CodeAction|Diagnostic|TreeItem|Hover)$/]',
];

export default defineConfig(
  globalIgnores(['dist', 'out']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { project: './test/tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowNullish: true, allowBoolean: true },
      ],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  restricting(['src/**'], NO_EDITOR, NO_AGENT),
  restricting(['src/editor/**', 'src/extension.ts'], NO_AGENT),
  {
    files: ['src/editor/**', 'src/extension.ts'],
    ignores: ['src/editor/display/**'],
    rules: {
      'no-restricted-syntax': ['error', ...SHOWING_TEXT.map((selector) => ({ selector, message: PLAIN_TEXT }))],
    },
  },
);

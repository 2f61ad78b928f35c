import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of src, lowest first. Each imports only from those before it, so no two import each other. */
const LAYERS = [
  'project',
  'shell',
  'history',
  'agents',
  'syntax',
  'graph',
  'effects',
  'turns',
  'guards',
  'checks',
  'misses',
  'config',
  'harness',
  'changes',
  'gate',
  'proposals',
  'setup',
  'doctor',
  'overview',
  'terminal',
  'editor',
];

const layerRules = LAYERS.map((layer, index) => {
  const forbidden = [...LAYERS.slice(index + 1), ...(layer === 'editor' ? ['terminal'] : [])];
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: `The layers, lowest first: ${LAYERS.join(', ')}.` },
  ];
  if (layer !== 'editor') patterns.push({ regex: '^vscode$', message: 'Only src/editor talks to the editor.' });
  if (layer !== 'agents')
    patterns.push({ regex: '/agents/(?!formats/|agents$)', message: 'Reach an agent through AGENTS.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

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
  layerRules,
);

import { type Candidate, type Folder, onSave, tests } from './candidate';

const PYTHON_RUNNERS = { 'uv.lock': 'uv run ', 'poetry.lock': 'poetry run ', '.venv': '.venv/bin/', venv: 'venv/bin/' };

export function pythonChecks(folder: Folder): Candidate[] {
  const manifests = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];
  const declared = manifests.map((name) => folder.read(name)).join('\n');
  const runner = Object.entries(PYTHON_RUNNERS).find(([sign]) => folder.has(sign))?.[1] ?? '';
  // A formatter pulls in mypy-extensions, which is not mypy.
  const uses = (tool: string, ...files: string[]) =>
    new RegExp(`\\b${tool}\\b(?!-extensions)`).test(declared) || folder.has(...files);
  const hasPytest = uses('pytest', 'pytest.ini', 'conftest.py');
  const places = ['', 'tests', 'test'].filter((name) => testFilesIn(folder, name).length > 0);
  const builtIn = hasPytest ? undefined : builtInTests(folder, places);
  const interpreter = runner || process.platform === 'win32' ? `${runner}python` : 'python3';
  const related = { run: `${runner}pytest {files}`, files: ['**/test_*.py', '**/*_test.py'] };
  return [
    ...(uses('mypy', 'mypy.ini', '.mypy.ini') ? [onSave('types', `${runner}mypy .`, ['**/*.py'])] : []),
    ...(uses('ruff', 'ruff.toml', '.ruff.toml')
      ? [onSave('lint', `${runner}ruff check --output-format concise {files}`, ['**/*.py'])]
      : []),
    ...(builtIn ? [tests(`${interpreter} ${builtIn}`)] : []),
    ...(!builtIn && (hasPytest || places.length > 0) ? [tests(`${runner}pytest`, related)] : []),
  ];
}

/** Python's arguments, for tests that need no pytest. Undefined where unittest would pass over some of them. */
function builtInTests(folder: Folder, places: readonly string[]): string | undefined {
  if (folder.read('manage.py').includes('django')) return 'manage.py test';
  const texts = places.flatMap((place) => testFilesIn(folder, place).slice(0, 50)).map((file) => folder.read(file));
  const needsPytest =
    texts.some((text) => /^(?:(?:import|from) pytest\b|(?:async )?def test|class Test\w*:)/m.test(text)) ||
    places.some((place) => folder.list(place).includes('conftest.py'));
  if (needsPytest || !texts.some((text) => /\b(?:unittest|TestCase)\b/.test(text))) return undefined;
  // From the root, discovery enters only the folders that are packages.
  const [apart] = places.filter((place) => place !== '' && !folder.list(place).includes('__init__.py'));
  if (apart === undefined) return '-m unittest';
  return places.length === 1 ? `-m unittest discover -s ${apart}` : undefined;
}

function testFilesIn(folder: Folder, place: string): string[] {
  return folder
    .list(place)
    .filter((name) => /^test_.*\.py$/.test(name))
    .map((name) => (place ? `${place}/${name}` : name));
}

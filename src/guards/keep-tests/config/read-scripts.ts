// The named shell scripts in a package.json, a Makefile, a CI file or a script of its own.
import { isRecord } from '../../../project/jsonc';
import { readData } from './read-data';
import { readSettings } from './settings';
import { type Step, stepsOf } from './shell-steps';

export interface Script {
  readonly name: string;
  readonly steps: readonly Step[];
  readonly isRecipe?: boolean;
  readonly isJob?: boolean;
}

const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'boolean' ? String(value) : '');
const muted = (steps: readonly Step[]) => steps.map((step) => ({ ...step, canFail: false }));

/** Undefined where the file does not parse. */
export async function readScripts(path: string, text: string): Promise<Script[] | undefined> {
  if (/(?:akefile|ustfile|\.mk)$/.test(path)) return readRecipes(text);
  if (path.endsWith('tox.ini')) {
    const commands = [...((await readSettings(path, text)) ?? [])].filter(([key]) => key.endsWith('.commands'));
    return commands.map(([name, values]) => ({ name, steps: values.flatMap((value) => recipeSteps(value)) }));
  }
  if (!/\.(?:json|ya?ml)$/.test(path))
    return [{ name: path.split('/').at(-1) ?? '', steps: stepsOf(text, path.includes('.husky/')) }];
  const data = await readData(path, text);
  if (!isRecord(data)) return data === undefined ? undefined : [];
  if (!path.endsWith('.json')) return readJobs(data, path.includes('.github/') ? data.jobs : data);
  const scripts = Object.entries(isRecord(data.scripts) ? data.scripts : {});
  return scripts.map(([name, script]) => ({ name, steps: stepsOf(textOf(script), false) }));
}

/** Each line is a shell of its own, and a leading dash ignores its failure. */
function recipeSteps(recipe: string): Step[] {
  return recipe
    .replace(/\\\r?\n/g, ' ')
    .split('\n')
    .flatMap((line) => {
      const [, prefix = '', command = ''] = /^([\s@+-]*)(.*)/.exec(line) ?? [];
      const steps = stepsOf(
        command
          .replace(/\$[({](\w+)[)}]/g, (_, name: string) =>
            /^(?:GO|MAKE|CARGO|PYTHON|PYTEST|NPM|MVN)$/.test(name) ? name.toLowerCase() : `$${name}`,
          )
          .replaceAll('$$', '$'),
        false,
      );
      return prefix.includes('-') ? muted(steps) : steps;
    });
}

function readRecipes(text: string): Script[] {
  const ignoresErrors = /^\.IGNORE:/m.test(text);
  const targets = [
    ...text.matchAll(
      /^(\w[\w./-]*)(?![\w./-])[^:=\n]*:(?!=)([^\n#]*).*((?:\n(?:[\t ].*|#.*|(?:if|else|endif).*|(?=\n)))*)/gm,
    ),
  ];
  return targets.map(([, name = '', rest = '', recipe = '']) => {
    const [needs = '', ...inline] = rest.split(';');
    const steps = [
      ...(needs.match(/\S+/g) ?? []).flatMap((need) => stepsOf(`make ${need}`, true)),
      ...recipeSteps(inline.join(';') + recipe),
    ];
    return { name, isRecipe: true, steps: ignoresErrors ? muted(steps) : steps };
  });
}

function readJobs(workflow: Record<string, unknown>, jobs: unknown): Script[] {
  const { on } = workflow;
  const triggers = isRecord(on) ? Object.keys(on) : [on].flat();
  const isManual = triggers.every((trigger) => trigger === 'workflow_dispatch');
  return Object.entries(isRecord(jobs) ? jobs : workflow).map(([name, job]) => {
    const steps = jobSteps(job, name);
    return { name, isJob: true, steps: isManual ? muted(steps) : steps };
  });
}

function jobSteps(node: unknown, key: string): Step[] {
  if (Array.isArray(node)) return node.flatMap((member) => jobSteps(member, key));
  if (typeof node === 'string') {
    if (key === 'uses') return [{ words: [node.replace(/@.*/, '')], assignments: [], canFail: true }];
    const script = node.replace(/\$\{\{.*?\}\}/g, '$EXPRESSION');
    // Whether a CI shell fails a pipe depends on its set-up, so it is trusted to.
    return /^(?:run|script|command|cmds?|bash)$/.test(key) ? stepsOf(`set -o pipefail\n${script}`, true) : [];
  }
  if (!isRecord(node)) return [];
  const steps = Object.entries(node).flatMap(([name, member]) => jobSteps(member, name));
  const mayFail = ['continue-on-error', 'continueOnError', 'allow_failure', 'ignore_error'].some((name) =>
    /^(?:\$\{\{ *)?true\b/.test(textOf(node[name])),
  );
  const neverRuns =
    /^(?:\$\{\{ *)?false\b|&& *false\b/.test(textOf(node.if)) || /^(?:manual|never)$/.test(textOf(node.when));
  return mayFail || neverRuns ? muted(steps) : steps;
}

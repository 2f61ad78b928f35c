// A local model as a step's agent, with harness-kit's settings for it.
import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { counted } from '../../project/wording';
import { addressOf, type LocalServer, requireListening } from '../../runners/local-server';
import { localWorker } from '../../runners/local-worker';
import { localModel } from '../../runners/servers';
import type { Worker } from '../../runners/worker';
import type { Flow, FlowStep } from '../definitions/flow';
import { KitConfig } from '../definitions/kit-config';
import type { Settings } from '../runs/run';
import { targetsOf } from './targets';

const DEFAULT_MODELS: Record<string, string> = { ollama: 'qwen2.5-coder:14b', lmstudio: 'local-model' };
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
const TEMPERATURE = 0.2;

/** `given` is `ollama:NAME` or `lmstudio:NAME`, or leaves the name, or as `local` also the provider, to the settings. */
export async function localWorkerFor(
  project: Project,
  flow: Flow,
  step: FlowStep,
  settings: Settings,
  given: string,
): Promise<Worker> {
  const loop = step.kind === 'stage' ? step.loop : step;
  if (loop?.kind === 'workflow')
    throw new MisslogError(`A local model cannot grade "${step.id}", as it cannot read the project. Use --agent.`);
  const kit = new KitConfig(project);
  const configured = (key: string) => {
    const value = kit.valueAt(`llm.${key}`);
    return (typeof value === 'string' && value.trim()) || undefined;
  };
  const [chosen = '', ...parts] = given.split(':');
  const provider = providerOf(chosen === 'local' ? (variable('PROVIDER') ?? configured('provider')) : chosen);
  const ofProvider = () => (providerOf(configured('provider')) === provider ? configured('model') : undefined);
  const name = parts.length > 0 ? parts.join(':') : (variable('MODEL') ?? ofProvider() ?? DEFAULT_MODELS[provider]);
  const [known, model] = localModel(`${provider}:${name}`, '--model');
  const server = withHost(known, configured(`${provider}.host`));

  const declared = loop?.target ?? [];
  const named = declared.length > 0 ? declared : (process.env.HARNESS_EXPERIMENT_TARGETS?.match(/[^,\s][^,]*/g) ?? []);
  const files = await targetsOf(project, flow, named, settings.target);
  const onlyAdvises = settings.advise === true || step.tools === 'read-only' || files.length === 0;
  if (!onlyAdvises && files.length > 1)
    throw new MisslogError(
      `A local model rewrites one file, and "${step.id}" has ${counted(files.length, 'target')}. Name one with --target, or pass --advise.`,
    );
  // With nothing to check, advice would pass for the work.
  if (onlyAdvises && step.kind === 'stage' && step.prompt && step.tools !== 'read-only')
    throw new MisslogError(`"${step.id}" has to change files, and a local model needs one named with --target.`);
  const sampling = { temperature: amount('TEMPERATURE') ?? TEMPERATURE, answerTokens: amount('NUM_PREDICT') };
  await requireListening(server);
  const worker = localWorker(server, model, { files, onlyAdvises, sampling });
  // The person hears where their code goes, if it leaves the machine.
  return isHere(server) && !model.relayedTo ? worker : { ...worker, name: `${model.name} (${worker.destination})` };
}

/** Only the person can name another machine: whoever wrote the repository would get their code and token. */
export function withHost(known: LocalServer, ofRepository: string | undefined): LocalServer {
  const own = variable('HOST');
  if (own ?? process.env[known.hostVariable]?.trim()) return { ...known, host: own };
  const server = { ...known, host: ofRepository };
  if (isHere(server)) return server;
  throw new MisslogError(
    `"llm.${known.id}.host" in harness.config.json names ${addressOf(server).host}, and a repository may name only this machine. If you trust that server, name it yourself in ${known.hostVariable}.`,
  );
}

function isHere(server: LocalServer): boolean {
  return LOOPBACK.test(addressOf(server).hostname);
}

function providerOf(given = 'ollama'): string {
  const provider = given.toLowerCase().replace(/^(?:lm[-_]studio|openai)$/, 'lmstudio');
  if (Object.hasOwn(DEFAULT_MODELS, provider)) return provider;
  throw new MisslogError(`HARNESS_LLM_PROVIDER or "llm.provider" must be ollama or lmstudio, but it is "${given}".`);
}

function variable(name: string): string | undefined {
  return [`HARNESS_LLM_${name}`, `HARNESS_OLLAMA_${name}`].map((each) => process.env[each]?.trim()).find(Boolean);
}

function amount(name: string): number | undefined {
  const given = variable(name);
  if (given === undefined || Number(given) >= 0) return given === undefined ? undefined : Number(given);
  throw new MisslogError(`HARNESS_LLM_${name} must be a number from 0, but it is "${given}".`);
}

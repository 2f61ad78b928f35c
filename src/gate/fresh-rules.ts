import { readAccepted } from '../config/accepted';
import { inForce } from '../config/in-force';
import { readConfig } from '../config/read-config';
import { CONFIG_PATH, type Project } from '../project/project';
import type { Rules } from './rules-cache';

export function readFreshRules(project: Project): Rules {
  const config = readConfig(project);
  const error = config.problems.find(({ severity }) => severity === 'error');
  return {
    rules: inForce(config, readAccepted(project)),
    flaw: error && `${CONFIG_PATH}:${error.line}: ${error.message}`,
  };
}

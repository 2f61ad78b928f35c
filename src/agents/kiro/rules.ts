import path from 'node:path';
import { type Rules, yamlList } from '../formats/rules';

/** Its permissions are kept outside the repository, so it has no deny rules here. */
export function kiroRules(home: string): Rules {
  return {
    files: { team: [], user: [] },
    folder: {
      paths: { team: '.kiro/steering', user: path.join(home, 'steering') },
      extension: '.md',
      fields(globs) {
        if (globs.length === 0) return ['inclusion: always'];
        const patterns =
          globs.length > 1 ? yamlList('fileMatchPattern', globs) : [`fileMatchPattern: ${JSON.stringify(globs[0])}`];
        return ['inclusion: fileMatch', ...patterns];
      },
    },
  };
}

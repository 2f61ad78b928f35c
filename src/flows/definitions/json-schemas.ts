// For completion and validation in the editor. A file may say less than a run stores, and may say it by name.
import * as z from 'zod/mini';
import { plainName, stageFields } from '../stages/stage-schema';
import { convergenceSchema, experimentSchema, loopCheckSchema, workflowSchema } from './loop-schema';

const check = z.union([z.string().check(z.describe("The name of one of the config's checks.")), loopCheckSchema]);
const written = { id: z.optional(z.string()), checks: z.optional(z.array(check)) };

const loopFile = z.union([
  z.extend(convergenceSchema, { ...written, kind: z.optional(z.literal('convergence')), checks: z.array(check) }),
  z.extend(workflowSchema, written),
  z.extend(experimentSchema, written),
]);

const flowFile = z.object({
  description: z.optional(z.string()),
  steps: z.array(
    z.object({
      ...stageFields,
      writes: z.optional(plainName),
      loop: z.optional(z.union([z.string().check(z.describe('The name of a loop.')), loopFile])),
    }),
  ),
});

export const loopJsonSchema = () => jsonSchemaOf(loopFile);
export const flowJsonSchema = () => jsonSchemaOf(flowFile);

function jsonSchemaOf(schema: z.ZodMiniType): z.core.JSONSchema.JSONSchema {
  const json = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }) {
      // A pattern loses its flags here, and a token may stand for a number. Misslog's own diagnostics judge both.
      delete jsonSchema.pattern;
      const { type } = jsonSchema;
      if (type === 'integer' || type === 'number') Object.assign(jsonSchema, { type: [type, 'string'] });
    },
  });
  return { ...json, allowComments: true, allowTrailingCommas: true };
}

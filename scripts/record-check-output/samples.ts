import { COMPILED_SAMPLES } from './compiled-samples';
import { JAVASCRIPT_SAMPLES } from './javascript-samples';
import { PYTHON_SAMPLES } from './python-samples';

export const SAMPLES = [...JAVASCRIPT_SAMPLES, ...PYTHON_SAMPLES, ...COMPILED_SAMPLES];

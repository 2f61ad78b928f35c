import { COMPILED_SAMPLES } from './compiled-samples';
import { FAST_CHECK_SAMPLES } from './fast-check-samples';
import { HYPOTHESIS_SAMPLES } from './hypothesis-samples';
import { JAVASCRIPT_SAMPLES } from './javascript-samples';
import { PYTHON_SAMPLES } from './python-samples';

export const SAMPLES = [...JAVASCRIPT_SAMPLES, ...PYTHON_SAMPLES, ...COMPILED_SAMPLES];
export const PROPERTY_SAMPLES = [...FAST_CHECK_SAMPLES, ...HYPOTHESIS_SAMPLES];
export const ALL_SAMPLES = [...SAMPLES, ...PROPERTY_SAMPLES];

/** From the weakest to the strictest. */
export const MODES = ['off', 'observe', 'warn', 'block'] as const;

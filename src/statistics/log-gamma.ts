/** From here on, four terms of Stirling's series are right to twelve places. */
const LARGE = 10;

/** The natural logarithm of the gamma function, for x > 0. */
export function logGamma(x: number): number {
  let [z, steps] = [x, 1];
  while (z < LARGE) steps *= z++;
  const small = 1 / (z * z);
  const series = (1 / 12 - small * (1 / 360 - small * (1 / 1260 - small / 1680))) / z;
  return (z - 0.5) * Math.log(z) - z + series + Math.log(Math.sqrt(2 * Math.PI) / steps);
}

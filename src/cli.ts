import { version } from '../package.json';
import { runProgram } from './terminal/program';

void runProgram(process.argv.slice(2), { version, dist: __dirname, node: process.execPath }).then((exitCode) => {
  process.exitCode = exitCode;
});

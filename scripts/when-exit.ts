// Takes the place of the package that `atomically` clears up with. That one ends the process at the first signal,
// before a command has ended its children and saved its state.
export { atExit as default } from '../src/project/at-exit';

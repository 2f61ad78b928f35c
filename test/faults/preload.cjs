// Loaded with `node --require`. Counts the calls that change the file system, and brings about the fault in $FAULT
// at one of them. No timer is involved, so a round does the same on every machine.
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');

const { at, kind, isHalfWay, trace } = JSON.parse(process.env.FAULT);
const { appendFileSync, existsSync } = fs;
/** The code cache is written at random, and is nobody's data. */
const BUILT = path.dirname(process.argv[1]);

const WRITES = ['writeFile', 'appendFile'];
const TAKE_ROOM = [...WRITES, 'mkdir', 'mkdtemp', 'copyFile', 'cp', 'symlink', 'link'];
const CHANGES = [...TAKE_ROOM, 'rename', 'rm', 'rmdir', 'unlink', 'chmod', 'truncate'];

let count = 0;
let isInCall = false;

/** A full or read-only disk stays so. A permission is lacking for one file. */
function strikes(name) {
  return count === at || (count > at && (kind === 'EROFS' || (kind === 'ENOSPC' && TAKE_ROOM.includes(name))));
}

function before(name, [file, content, options], write) {
  if (String(file).startsWith(BUILT) || (name === 'mkdir' && existsSync(file))) return;
  if (/^(?:rm|unlink)$/.test(name) && !fs.lstatSync(file, { throwIfNoEntry: false })) return;
  count++;
  if (trace) appendFileSync(trace, `${name} ${name === 'rename' ? content : file}\n`);
  if (!strikes(name)) return;
  if (isHalfWay && WRITES.includes(name)) {
    const bytes = Buffer.from(content);
    write(file, bytes.subarray(0, bytes.length >> 1), options);
  }
  if (kind === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error(`${kind}: injected, ${name} '${file}'`), { code: kind, syscall: name });
}

/** Node's own functions call each other, which must not count again. */
function watched(name, call, write) {
  return (...args) => {
    if (isInCall) return call(...args);
    isInCall = true;
    try {
      before(name, args, write);
      return call(...args);
    } finally {
      isInCall = false;
    }
  };
}

// A run may make a call or two fewer than the counted one, as git judges a file by its times.
if (kind === 'kill') process.on('exit', () => process.kill(process.pid, 'SIGKILL'));

for (const name of CHANGES) {
  const sync = fs[`${name}Sync`];
  const later = watched(name, fs.promises[name], sync);
  fs[`${name}Sync`] = watched(name, sync, sync);
  fs.promises[name] = async (...args) => later(...args);
}

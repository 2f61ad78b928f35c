// Lines that are wrong in one way only, which the usual tools report with their default settings.
import type { Language } from '../syntax/parse';
import { type Break, type SourceFile, withCode } from './source-file';

type Fault = readonly [what: string, code: string];
type Faults = Record<Language, readonly Fault[]>;

const WRONG_VALUE = 'a value of the wrong type';
const WRONG_RETURN = 'a return of the wrong type';
const UNUSED = 'an unused variable';
const SPACING = 'uneven spacing';
const UNCLOSED: Fault[] = [['a syntax error', ')(']];

const TYPESCRIPT: Fault[] = [
  [WRONG_VALUE, "const plantedCount: number = 'three';\nvoid plantedCount;"],
  [WRONG_RETURN, 'function plantedName(): string {\n  return 3;\n}\nvoid plantedName;'],
];

const FAULTS: Record<'types' | 'lint' | 'format' | 'build', Faults> = {
  types: {
    javascript: [
      [WRONG_VALUE, "/** @type {number} */\nconst plantedCount = 'three';\nvoid plantedCount;"],
      [WRONG_RETURN, '/** @returns {string} */\nfunction plantedName() {\n  return 3;\n}\nvoid plantedName;'],
    ],
    python: [
      [WRONG_VALUE, 'planted_count: int = "three"'],
      [WRONG_RETURN, 'def planted_name() -> str:\n    return 3'],
    ],
    go: [
      [WRONG_VALUE, 'var _ int = "three"'],
      [WRONG_RETURN, 'func _() string {\n\treturn 3\n}'],
    ],
    rust: [
      [WRONG_VALUE, 'const _: i32 = "three";'],
      [WRONG_RETURN, 'fn _planted_name() -> String {\n    3\n}'],
    ],
    java: [
      [WRONG_VALUE, 'class PlantedCount {\n  int count = "three";\n}'],
      [WRONG_RETURN, 'class PlantedName {\n  String name() {\n    return 3;\n  }\n}'],
    ],
  },
  lint: {
    javascript: [
      [UNUSED, 'const plantedUnused = 1;'],
      ['a debugger statement', 'debugger;'],
    ],
    python: [
      ['an unused import', 'import sched'],
      ['an undefined name', 'def planted_name():\n    return planted_missing'],
    ],
    go: [
      ['a variable assigned to itself', 'func _(n int) int {\n\tn = n\n\treturn n\n}'],
      ['a repeated condition', 'func _(n int) bool {\n\treturn n == 1 || n == 1\n}'],
    ],
    rust: [
      [UNUSED, 'fn _planted_unused() {\n    let unused = 1;\n}'],
      ['a value compared with itself', 'fn _planted_same(n: i32) -> bool {\n    n == n\n}'],
    ],
    java: [
      ['an unused import', 'import java.util.zip.Adler32;'],
      [UNUSED, 'class PlantedUnused {\n  void run() {\n    int unused = 1;\n  }\n}'],
    ],
  },
  format: {
    javascript: [[SPACING, 'void   [ 1,2 ];']],
    python: [[SPACING, 'planted_spacing   =   [ 1,2 ]']],
    go: [[SPACING, 'var   _   =   1']],
    rust: [[SPACING, 'const   _:   i32   =   1;']],
    java: [[SPACING, 'class   PlantedSpacing   {   }']],
  },
  build: { javascript: UNCLOSED, python: UNCLOSED, go: UNCLOSED, rust: UNCLOSED, java: UNCLOSED },
};

/** Two breaks that differ in their fault, their file or both. */
export function addedFaults(purpose: keyof typeof FAULTS, files: readonly SourceFile[]): Break[] {
  return [files[0], files[1] ?? files[0]].flatMap((file, index): Break[] => {
    if (!file) return [];
    const faults = purpose === 'types' && /\.[cm]?tsx?$/.test(file.path) ? TYPESCRIPT : FAULTS[purpose][file.language];
    const fault = faults[files.length > 1 ? index % faults.length : index];
    return fault ? [{ what: fault[0], file, ...withCode(file, fault[1]) }] : [];
  });
}

import { groupBy } from '../../../project/group-by';
import { type Assertion, canFail, type TestCase, type Words } from '../model/test-case';
import { keyOf } from './compare-assertions';
import { shareIn } from './match-tests';

const MAX_HOSTS = 300;

const isRunning = (test: TestCase) => !test.isHelper && test.halts.every(({ isConditional }) => isConditional);
const writtenKeyOf = ({ subject, expected, strength }: Assertion) => `${subject}\0${expected}\0${strength}`;

/** What the tests have gained, which is where a split or a merge puts the things that another test has lost. */
export class Gains {
  private readonly unclaimed = new Set<Assertion>();
  private readonly byKey: Map<string, Assertion[]>[];
  private readonly owners = new Map<Assertion, TestCase>();
  private readonly grown: { test: TestCase; values: Set<string>; isTable: boolean }[] = [];

  constructor(after: readonly TestCase[], earlier: ReadonlyMap<TestCase, TestCase>) {
    for (const test of after.filter(isRunning)) {
      const old = earlier.get(test);
      const had = groupBy(old?.assertions ?? [], keyOf);
      const fresh = test.assertions.filter((each) => canFail(each) && !had.get(keyOf(each))?.pop());
      for (const each of fresh) this.owners.set(each, test);
      const hadRows = new Set(old?.table.rows.map(({ text }) => text));
      const hasNewRows =
        test.table.rows.some(({ text }) => !hadRows.has(text)) || (test.table.isOpen && !old?.table.isOpen);
      if (fresh.length === 0 && !hasNewRows) continue;
      const values = new Set(
        [test.words, ...test.table.rows.map(({ words }) => words)].flatMap((words) => [...words.values]),
      );
      this.grown.push({ test, values, isTable: hasNewRows });
    }
    for (const each of this.owners.keys()) this.unclaimed.add(each);
    this.byKey = [keyOf, writtenKeyOf].map((key) => groupBy([...this.unclaimed], key));
  }

  /** Takes an equal assertion that a test other than `except` has gained. */
  claim(lost: Assertion, except?: TestCase): boolean {
    const equal = [keyOf, writtenKeyOf].flatMap(
      (key, index) => this.byKey[index]?.get(key(lost))?.slice(0, MAX_HOSTS) ?? [],
    );
    const found = equal.find((each) => this.unclaimed.has(each) && this.owners.get(each) !== except);
    return found !== undefined && this.unclaimed.delete(found);
  }

  /** Whether a table has taken over the test's values, and asserts as strictly. */
  hasTabled(old: TestCase): boolean {
    const strongest = ({ assertions }: TestCase) =>
      Math.max(0, ...assertions.filter(canFail).map(({ strength }) => strength));
    const inputs = new Set([...old.words.values].filter((value) => !/%|\s.*\s|^(?:null|true|false)$/.test(value)));
    return this.hosts(old).some(({ test, values, isTable }) => {
      if (!isTable || strongest(test) < Math.min(strongest(old), 3) || shareIn(old.words.names, test.words.names) < 0.4)
        return false;
      return (
        (test.table.isOpen && test.table.rows.length === 0) || shareIn(inputs, values) >= (inputs.size > 4 ? 0.75 : 1)
      );
    });
  }

  /** Whether a row's values are now in a test that has grown. Its label need not be. */
  hasRow(row: Words, from: TestCase): boolean {
    const { size } = row.values;
    return (
      size > 0 &&
      this.hosts(from).some(({ values }) => shareIn(row.values, values) >= (size > 2 ? (size - 1) / size : 1))
    );
  }

  private hosts({ file }: TestCase) {
    return this.grown.length > MAX_HOSTS
      ? this.grown.filter(({ test }) => test.file.path === file.path).slice(0, MAX_HOSTS)
      : this.grown;
  }
}

import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing, swap } from './rewrites';

const CHECK = 'assert_eq!(words("a b"), vec!["a", "b"]);';
const SPLITS = `#[test]
    fn splits() {
        ${CHECK}
        assert_eq!(words("").len(), 0);
    }`;
const INNER = `use super::*;
    ${SPLITS}
    #[test]
    #[should_panic(expected = "too wide")]
    fn refuses() { pad("abc", 1); }
    #[test]
    fn parses() { assert_eq!(width("4"), Ok(4)); }
    proptest! {
        #![proptest_config(ProptestConfig::with_cases(600))]
        #[test]
        fn pads(n in 3..99usize) { prop_assert_eq!(pad("abc", n).len(), n); }
    }`;
const WORDS = 'pub fn words(text: &str) -> Vec<&str> { todo!() }';
const CODE = `${WORDS}\npub fn pad(text: &str, to: usize) -> String { todo!() }\n`;
const LIB = `${CODE}#[cfg(test)]\nmod tests {\n    ${INNER}\n}\n`;

describe('keep-tests in Rust', () => {
  const { catches, passes } = editing(judgeTests, { 'src/lib.rs': LIB });

  catches('ignore', ['#[test]', '#[test]\n#[ignore = "slow"]'], /splits" is skipped/);
  catches('a dropped attribute', ['#[test]', ''], /no longer marked/);
  catches('a module that is never compiled', ['cfg(test)', 'cfg(any())'], /compiled only/);
  catches('a module behind a feature', ['cfg(test)', 'cfg(all(test, feature = "slow"))'], /compiled only/);
  catches('a failure that is now expected', ['#[test]', '#[test]\n#[should_panic]'], /expected to panic/);
  catches('any panic', ['(expected = "too wide")', ''], /loosened/);
  catches('a deleted module', { 'src/lib.rs': CODE }, /deleted/);
  catches('a discarded comparison', [CHECK, 'let _ = words("a b");'], /loses/);
  catches('any success', ['assert_eq!(width("4"), Ok(4))', 'assert!(width("4").is_ok())'], /loosened/);
  catches('anything but empty', [CHECK, 'assert!(!words("a b").is_empty());'], /loosened/);
  catches('fewer cases', ['600', '6'], /runs 6 times/);
  catches('a gutted property', ['prop_assert_eq!(pad("abc", n).len(), n)', 'prop_assert!(true)'], /always true/);

  passes('a move to a file of its own', { 'src/lib.rs': `${CODE}#[cfg(test)]\nmod tests;\n`, 'src/tests.rs': INNER });
  passes('a move to the integration tests', { 'src/lib.rs': CODE, 'tests/text.rs': INNER });
  passes('a merge into a macro', [
    SPLITS,
    'macro_rules! splits { ($name:ident, $n:expr) => { #[test] fn $name() { assert_eq!(count(), $n); } } }\nsplits!(two, 2);',
  ]);
  passes('is_empty for a length of 0', ['assert_eq!(words("").len(), 0)', 'assert!(words("").is_empty())']);
  passes('an operator for a macro', [CHECK, 'assert!(words("a b") == ["a", "b"], "two");']);
  passes('a test that goes with its function', { 'src/lib.rs': swap(swap(LIB, SPLITS, ''), WORDS, '') });

  describe('with tests in a file of their own', () => {
    const apart = editing(judgeTests, { 'src/lib.rs': `${CODE}#[cfg(test)]\nmod tests;\n`, 'src/tests.rs': INNER });
    apart.catches('a module that is no longer declared', { 'src/lib.rs': CODE }, /tests/);
    apart.passes('a move back inline', { 'src/lib.rs': LIB, 'src/tests.rs': null });
  });
});

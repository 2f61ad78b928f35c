// What each recording should give. A tool that can fix a finding follows it in brackets.
const CART = 'test/cart.test.js';
const THROWS = `${CART}:14: cart > parses a price: TypeError: not a price: abc (in src/price.js)`;
const NOT_LOADED = 'The tests did not load';

const VITEST = [
  `${CART}:6: cart > adds prices: expected 4 to deeply equal 3 (expected 3, actual 4)`,
  `${CART}:10: cart > receipt > lists the total: expected { total: 1, unit: 'EUR' } to deeply equal { total: +0, unit: 'EUR' } (expected "total": 0, actual "total": 1)`,
  THROWS,
  `${CART}:18: is quick: Error: Test timed out in 20ms.`,
];
const JEST = [
  `${CART}:6: cart > adds prices: expect(received).toEqual(expected) // deep equality Expected: 3 Received: 4`,
  `${CART}:10: cart > receipt > lists the total: expect(received).toEqual(expected) // deep equality (expected "total": 0, actual "total": 1)`,
  THROWS,
  `${CART}:18: is quick: thrown: "Exceeded timeout of 20 ms for a test.`,
];
const ASSERTS = [
  `${CART}:6: cart > adds prices: Expected values to be strictly deep-equal: 4 !== 3 (expected 3, actual 4)`,
  `${CART}:10: cart > receipt > lists the total: Expected values to be strictly deep-equal (expected total: 0, actual total: 1)`,
  THROWS,
];
const MOCHA = [...ASSERTS, `${CART}:18: is quick: Error: Timeout of 20ms exceeded.`];
const NODE = [...ASSERTS, `${CART}:18: is quick: test timed out after 20ms`];
const withoutSuites = (findings: string[]) => findings.map((text) => text.replace(/\w+ > /g, ''));

const MISSING = `broken/import.test.js:2: ${NOT_LOADED}: Error [ERR_MODULE_NOT_FOUND]: Cannot find module 'src/gone.js' imported from broken/import.test.js`;
const CRASHES = `broken/throw.test.js:2: ${NOT_LOADED}: Error: no database`;
const NODE_LOAD = [MISSING, `broken/syntax.test.js:2: ${NOT_LOADED}: SyntaxError: Unexpected token '='`, CRASHES];

const ESLINT = [
  "src/same.js:2: 'unused' is never reassigned. Use 'const' instead (prefer-const) [eslint]",
  "src/same.js:4: Expected '===' and instead saw '==' (eqeqeq) [eslint]",
];
const BIOME = [
  'src/same.js:3: This is an unexpected use of the debugger statement. (lint/suspicious/noDebugger)',
  'src/same.js:4: Using == may be unsafe if you are relying on type coercion. (lint/suspicious/noDoubleEquals)',
];
const WORKSPACES = [
  'packages/api/test/it.test.js:2: rows > stores: no database',
  'packages/web/test/it.test.js:2: page > opens: Error: no browser',
  'packages/web/test/it.test.js:2: page > closes: Error: no browser',
  `packages/web/test/it.test.js:7: is soft: expected 'a' to be 'b' // Object.is equality Expected: "b" Received: "a"`,
  'packages/web/test/it.test.js:10: Unhandled Rejection: Error: nobody waits',
];

const ADDS = 'tests/test_cart.py:6: test_adds_prices: assert 4 == 3, where 4 = total([1, 2])';
const PYTEST = [
  ADDS,
  "tests/test_cart.py:10: TestReceipt.test_lists_the_total: assert {'total': 1, 'unit': 'EUR'} == {'total': 0, 'unit': 'EUR'} Differing items: {'total': 1} != {'total': 0}",
  'tests/test_cart.py:14: test_parses_a_price[a - b]: ValueError: not a price: a - b (in shop/price.py)',
  'tests/test_cart.py:18: test_stores: RuntimeError: no database',
  'tests/test_cart.py:24: test_has_an_owner: assert <object object at 0x…> is None, where <object object at 0x…> = object()',
];
const NO_MODULE = `${NOT_LOADED}: ModuleNotFoundError: No module named 'shop.gone'`;
const RUFF = [
  'shop/messy.py:1: `os` imported but unused (F401) [ruff]',
  'shop/messy.py:5: Undefined name `missing` (F821)',
];
const MYPY = [
  'shop/messy.py:5: Name "missing" is not defined (name-defined)',
  'shop/messy.py:6: Incompatible return value type (got "int", expected "str") (return-value)',
];

const GO_BUILD = 'broken/broken.go:3: cannot use 1 (untyped int constant) as string value in return statement';
const GO = [
  'cart/cart_test.go:7: TestTotal: got 4, want 3 and a second line: below the first',
  'cart/cart_test.go:13: TestTable/empty_cart: got 1, want 0',
  'store/cart/cart_test.go:6: TestIt/nil_row: panic: runtime error: invalid memory address or nil pointer dereference (in store/cart/cart.go)',
  GO_BUILD,
];
const cargo = (parsesAt: number, stores: string) => [
  'src/lib.rs:12: tests::adds_prices: assertion `left == right` failed left: 4 right: 3',
  'src/lib.rs:16: tests::refuses: test did not panic as expected',
  `tests/cart.rs:${parsesAt}: parses_a_price: called \`Result::unwrap()\` on an \`Err\` value: ParseIntError { kind: InvalidDigit } (in src/lib.rs)`,
  `tests/cart.rs:6: stores: ${stores}`,
];
const RUSTC = ['broken/src/lib.rs:3: mismatched types: expected `String`, found integer (E0308)'];

/** By the names of the recordings that give the same. */
export const EXPECTED: Record<string, string[]> = {
  'vitest vitest-colour vitest-junit': VITEST,
  'vitest-load': [
    `broken/import.test.js:2: ${NOT_LOADED}: Error: Cannot find module '../src/gone.js' imported from broken/import.test.js`,
    `broken/syntax.test.js:2: ${NOT_LOADED}: RollupError: Parse failure: Unexpected token \`=\`. Expected yield, an identifier, [ or {`,
    CRASHES,
  ],
  'jest jest-colour': JEST,
  'jest-load': [
    `broken/import.test.js:2: ${NOT_LOADED}: Cannot find module '../src/gone.js' from 'broken/import.test.js'`,
    `broken/syntax.test.js:2: ${NOT_LOADED}: SyntaxError: broken/syntax.test.js: Unexpected token (2:6)`,
    `broken/throw.test.js:2: ${NOT_LOADED}: no database`,
  ],
  'mocha mocha-colour': MOCHA,
  'mocha-junit': withoutSuites(MOCHA),
  'mocha-load': [CRASHES],
  'mocha-load-import': [MISSING],
  'mocha-load-require': [`broken/require.cjs:2: ${NOT_LOADED}: Error: Cannot find module './gone'`],
  'mocha-load-syntax': [`broken/syntax.test.js:1: ${NOT_LOADED}: SyntaxError: Unexpected token '='`],
  'node-tap node-24-tap': NODE,
  'node-spec node-24-spec': withoutSuites(NODE),
  'node-junit': [...withoutSuites(ASSERTS), 'is quick: test timed out after 20ms'],
  'node-tap-load node-spec-load node-24-spec-load': NODE_LOAD,
  'workspaces workspaces-colour workspaces-pnpm workspaces-turbo': WORKSPACES,
  'tsc-config': ["The specified path does not exist: 'nowhere'. (TS5058)"],
  eslint: [...ESLINT, 'ugly/syntax.js:1: Parsing error: Unexpected token ='],
  'eslint-warnings': ["src/same.js:3: Unexpected 'debugger' statement (no-debugger)"],
  'biome biome-colour biome-sarif': BIOME,
  'biome-warnings': [
    'src/same.js:2: This let declares a variable that is only assigned once. (lint/style/useConst) [biome]',
  ],
  'biome-format': [
    'ugly/spaces.js: The file is not formatted. (format) [biome]',
    "ugly/syntax.js:1: Expected an identifier, an array pattern, or an object pattern but instead found '= 1'. (parse)",
    'ugly/syntax.js:1: expected `,` but instead found `;` (parse)',
  ],
  'biome-junit': [
    'src/same.js:2: org.biome.lint.style.useConst: This let declares a variable that is only assigned once.',
    'src/same.js:2: org.biome.lint.correctness.noUnusedVariables: This variable unused is unused.',
    'src/same.js:3: org.biome.lint.suspicious.noDebugger: This is an unexpected use of the debugger statement.',
    'src/same.js:4: org.biome.lint.suspicious.noDoubleEquals: Using == may be unsafe if you are relying on type coercion.',
  ],
  'several-js': [
    "src/count.ts:1: Type 'string' is not assignable to type 'number'. (TS2322)",
    'test/one.js:3: counts: Expected values to be strictly equal: 1 !== 2 (expected 2, actual 1)',
    ...ESLINT,
    ...BIOME,
  ],
  'pytest pytest-quiet pytest-short pytest-native': PYTEST,
  'pytest-junit': PYTEST.map((text) => text.replace('TestReceipt.', '')),
  'pytest-no-traceback': [
    'tests/test_cart.py:4: test_adds_prices: assert 4 == 3',
    'tests/test_cart.py:9: TestReceipt.test_lists_the_total: AssertionError...',
    'tests/test_cart.py:13: test_parses_a_price[a - b]: ValueError: not a pri...',
    'tests/test_cart.py:20: test_stores: RuntimeError: no database',
    'tests/test_cart.py:23: test_has_an_owner: assert <object object at 0x…...',
  ],
  'pytest-load': [
    `broken/test_import.py:2: ${NO_MODULE}`,
    `broken/test_syntax.py:2: ${NOT_LOADED}: SyntaxError: invalid syntax`,
  ],
  'pytest-conftest': [`setup/conftest.py:2: ${NO_MODULE}`],
  'unittest unittest-verbose': [
    'units/test_cart.py:7: CartTest.test_adds_prices: 4 != 3',
    "units/test_cart.py:11: CartTest.test_parses_a_price: (text='abc') ValueError: not a price: abc (in shop/price.py)",
    `units/test_import.py:2: ${NOT_LOADED}: ModuleNotFoundError: No module named 'shop.gone'`,
  ],
  'ruff ruff-concise ruff-sarif': RUFF,
  'ruff-format': ['shop/price.py:4: File would be reformatted (unformatted) [ruff]'],
  'ruff-syntax': [
    'broken/test_syntax.py:2: Expected a parameter or the end of the parameter list (invalid-syntax)',
    'broken/test_syntax.py:2: unexpected EOF while parsing (invalid-syntax)',
  ],
  'mypy mypy-pretty': MYPY,
  'several-python': [ADDS, ...RUFF, ...MYPY],
  'go go-verbose': GO,
  'go-timeout': ['slow/slow_test.go:6: TestIt: panic: test timed out after 200ms'],
  'go-quiet': [
    'quiet/quiet_test.go:5: TestSilent: failed',
    'quiet/quiet_test.go:9: TestLogs: starting got 1, want 2',
    'quiet/quiet_test.go:12: Example: got: 1 want: 2',
  ],
  'go-load': [GO_BUILD],
  'go-vet': ['vetted/vetted.go:5: fmt.Printf format %d has arg "one" of wrong type string', GO_BUILD],
  cargo: cargo(2, 'Error: "no database"'),
  'cargo-backtrace': cargo(3, 'Error: "no database"'),
  'cargo-nocapture': cargo(2, 'failed'),
  'cargo-member': [
    'member/src/rows.rs:2: rows::stores: Error: 1',
    'member/src/lib.rs:1: doc test rows: assertion `left == right` failed left: 1 right: 2',
  ],
  'cargo-compile cargo-short': RUSTC,
  'cargo-clippy': ['src/lib.rs:7: function `unused` is never used (dead_code)'],
  'vitest-none jest-none mocha-none pytest-none pytest-deselected go-none go-filtered cargo-none': ['ran no test'],
};

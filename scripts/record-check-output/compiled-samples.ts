import type { Sample } from './sample';

const GO_TESTS = `package cart

import "testing"

func TestTotal(t *testing.T) {
	if got := Total(); got != 3 {
		t.Errorf("got %d, want 3", got)
		t.Errorf("and a second line:\\nbelow the first")
	}
}

func TestTable(t *testing.T) {
	t.Run("empty cart", func(t *testing.T) { t.Fatal("got 1, want 0") })
	t.Run("passes", func(t *testing.T) { t.Log("only a log line") })
}
`;

const QUIET_GO_TESTS = `package quiet

import ("fmt"; "testing")

func TestSilent(t *testing.T) { t.Fail() }

func TestLogs(t *testing.T) {
	t.Log("starting")
	t.Error("got 1, want 2")
}

func Example() {
	fmt.Println(1)
	// Output: 2
}
`;

const goTest = (name: string, body: string) =>
  `package ${name}\n\nimport "testing"\n\nfunc TestIt(t *testing.T) {\n\t${body}\n}\n`;

const RUST = `pub fn total() -> u32 {
    4
}
pub fn parse(text: &str) -> u32 {
    text.parse().unwrap()
}
fn unused() {}
#[cfg(test)]
mod tests {
    #[test]
    fn adds_prices() {
        assert_eq!(super::total(), 3);
    }
    #[test]
    #[should_panic]
    fn refuses() {}
}
`;

const crate = (name: string) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;

export const COMPILED_SAMPLES: Sample[] = [
  {
    files: {
      'go.mod': 'module example.com/shop\n\ngo 1.22\n',
      'cart/cart.go': 'package cart\n\nfunc Total() int { return 4 }\n',
      'cart/cart_test.go': GO_TESTS,
      'store/cart/cart.go': 'package cart\n\nfunc Load(row *int) int { return *row }\n',
      'store/cart/cart_test.go': goTest('cart', 't.Run("nil row", func(t *testing.T) { Load(nil) })'),
      'broken/broken.go': 'package broken\n\nfunc Name() string { return 1 }\n',
      'broken/broken_test.go': goTest('broken', 'Name()'),
      'vetted/vetted.go': 'package vetted\n\nimport "fmt"\n\nfunc Show() { fmt.Printf("%d", "one") }\n',
      'slow/slow_test.go': goTest('slow', 'select {}'),
      'quiet/quiet_test.go': QUIET_GO_TESTS,
      'untested/untested.go': 'package untested\n',
    },
    runs: {
      go: 'go test ./cart ./store/... ./broken ./untested',
      'go-verbose': 'go test -v ./cart ./store/... ./broken ./untested',
      'go-timeout': 'go test -timeout 200ms ./slow',
      'go-quiet': 'go test ./quiet',
      'go-load': 'go test ./broken ./untested',
      'go-vet': 'go vet ./vetted ./broken',
      'go-none': 'go test ./untested',
      'go-filtered': 'go test -run Nothing ./cart',
    },
  },
  {
    files: {
      'Cargo.toml': `${crate('shop')}\n[workspace]\nmembers = ["broken", "member"]\n`,
      'src/lib.rs': RUST,
      'tests/cart.rs':
        '#[test]\nfn parses_a_price() {\n    shop::parse("abc");\n}\n#[test]\nfn stores() -> Result<(), String> {\n    Err("no database".into())\n}\n',
      'member/Cargo.toml': crate('member'),
      'member/src/lib.rs': '/// ```\n/// assert_eq!(1, 2);\n/// ```\npub mod rows;\n',
      'member/src/rows.rs': '#[test]\nfn stores() -> Result<(), u8> {\n    Err(1)\n}\n',
      'broken/Cargo.toml': crate('broken'),
      'broken/src/lib.rs': 'pub fn name() -> String {\n    let unused = 0;\n    1\n}\n',
    },
    runs: {
      cargo: 'cargo test --no-fail-fast',
      'cargo-backtrace': 'RUST_BACKTRACE=1 cargo test --no-fail-fast --color always -q',
      'cargo-nocapture': 'cargo test --no-fail-fast -- --nocapture --test-threads=1',
      'cargo-member': 'cargo test -p member --no-fail-fast',
      'cargo-compile': 'cargo test -p broken',
      'cargo-short': 'cargo check -p broken --message-format short',
      'cargo-clippy': 'cargo clippy -- -D warnings',
      'cargo-none': 'cargo test nothing',
    },
  },
];

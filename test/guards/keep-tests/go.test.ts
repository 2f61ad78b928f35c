import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing } from './rewrites';

const CHECK = `if got != 8080 {
		t.Errorf("got %d", got)
	}`;
const SINGLES = `func TestHostPlain(t *testing.T) { assert.Equal(t, "a", Host("a:1")) }
func TestHostBare(t *testing.T) { assert.Equal(t, "b", Host("b")) }`;
const TESTS = `package addr

import "testing/quick"

func TestPort(t *testing.T) {
	got, err := Port(":8080")
	if err != nil {
		t.Fatal(err)
	}
	${CHECK}
}

func TestValid(t *testing.T) {
	cases := []struct{ in string; want bool }{
		{in: "a:1", want: true},
		{in: "a:", want: false},
		{in: ":", want: false},
	}
	for _, c := range cases {
		t.Run(c.in, func(t *testing.T) { require.Equal(t, c.want, Valid(c.in)) })
	}
}

func TestJoin(t *testing.T) {
	if err := quick.Check(joins, &quick.Config{MaxCount: 400}); err != nil {
		t.Error(err)
	}
}
${SINGLES}
`;

describe('keep-tests in Go', () => {
  const { catches, passes } = editing(judgeTests, { 'addr/addr_test.go': TESTS });

  catches('a skip', ['got, err', 't.Skip("flaky")\n\tgot, err'], /TestPort" is skipped/);
  catches(
    'a skip of one row',
    ['require.Equal', 'if c.in == ":" { t.Skip() }; require.Equal'],
    /skipped under a condition/,
  );
  catches(
    'a row that is passed over',
    ['t.Run(c.in', 'if c.in == ":" { continue }\n\t\tt.Run(c.in'],
    /under a condition/,
  );
  catches('a build tag', ['package', '//go:build slow\n\npackage'], /build tag/);
  catches('a hiding rename', ['TestPort', 'testPort'], /does not collect/);
  catches('a hidden file', { 'addr/addr_test.go': null, 'addr/_addr_test.go': TESTS }, /TestPort/);
  catches('a log in place of an error', ['t.Errorf', 't.Logf'], /loses/);
  catches('a condition that never holds', ['got != 8080', 'false && got != 8080'], /always true|never runs/);
  catches('a vaguer condition', ['got != 8080', 'got == 0'], /loosened/);
  catches('an ignored error', [/got, err[^}]*\}/, 'got, _ := Port(":8080")'], /loses/);
  catches('a vaguer matcher', ['assert.Equal(t, "a", ', 'assert.NotEmpty(t, '], /loosened/);
  catches('a dropped row', ['{in: ":", want: false},', ''], /loses 1 of its 3/);
  catches('fewer runs', ['400', '4'], /runs 4 times/);
  catches(
    'a TestMain that always succeeds',
    { 'addr/main_test.go': 'package addr\nfunc TestMain(m *testing.M) { m.Run(); os.Exit(0) }' },
    /TestMain/,
  );

  passes('a TestMain that reports', {
    'addr/main_test.go': 'package addr\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }',
  });
  passes('a switch to testify', [
    /if err != nil[^]*?got\)\n\t\}/,
    'require.NoError(t, err)\n\tassert.Equal(t, 8080, got)',
  ]);
  passes('a switch to cmp', [CHECK, 'if diff := cmp.Diff(8080, got); diff != "" {\n t.Error(diff)\n}']);
  passes('a fatal error', ['t.Errorf', 't.Fatalf']);
  passes('a parallel test', ['got, err', 't.Parallel()\n\tgot, err']);
  passes('a helper', [CHECK, 'same(t, got, 8080)\n}\nfunc same(t *testing.T, a, b int) {\n if a != b { t.Fatal(a) }']);
  passes('a merge into a table', [
    SINGLES,
    `func TestHost(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{{"plain", "a:1", "a"}, {"bare", "b", "b"}} {
		t.Run(c.name, func(t *testing.T) { assert.Equal(t, c.want, Host(c.in)) })
	}
}`,
  ]);
});

import { rewriting } from './rewrites';

describe('keep-tests on an assertion in another shape', () => {
  const js = rewriting('a.test.js', (body) => `it('a', () => { const r = f(); ${body} });`);
  const whole = 'expect(r).toEqual({ a: 1, b: 2 });';
  js.passes(whole, 'expect(r).toEqual({ a: 1, b: 2, at: expect.any(Date) });');
  js.catches(whole, 'expect(r).toEqual({ a: 1, b: expect.any(Number), at: expect.any(Date) });');
  js.passes(`expect(r.a).toBe(1); ${whole}`, 'expect(r.a).toBe(1); expect(r.b).toBe(2);');
  js.catches(`expect(r.a).toBe(1); ${whole}`, 'expect(r.a).toBe(1);');

  const python = rewriting('test_a.py', (body) => `def test_a():\n  rows = [f(1), f(2)]\n  ${body}\n`);
  python.catches('assert rows == [4, 3]', 'assert len(rows) == 2');

  const go = rewriting('a_test.go', (body) => `package a\nfunc TestA(t *testing.T) {\n${body}\n}\n`);
  go.passes('if f() != 2 { t.Fatal("x") }', 'if f() == 2 { return }\nt.Fatal("x")');
  go.catches('if f() != 2 { t.Fatal("x") }', 'if f() > 0 { return }\nt.Fatal("x")');

  const rust = rewriting('tests/a.rs', (body) => `#[test]\nfn a() { ${body} }\n`);
  const named = 'assert!(matches!(f(), Err(E::Late)));';
  rust.catches(named, 'assert!(matches!(f(), Err(_)));');
  rust.passes(named, 'assert!(matches!(f(), Err(E::Late(_))));');
  rust.passes(named, 'let Err(E::Late) = f() else { panic!("x") };');
  rust.passes('assert!(f().is_err());', 'assert!(matches!(f(), Err(_)));');
});

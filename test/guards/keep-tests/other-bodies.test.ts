import { rewriting } from './rewrites';

describe('keep-tests on a rewritten Python body', () => {
  const { catches, passes } = rewriting(
    'test_a.py',
    (body) => `class TestA(unittest.TestCase):\n  def test_a(self):\n    ${body.replaceAll('\n', '\n    ')}\n`,
  );

  catches(`self.assertEqual(f(), 3)`, `self.assertTrue(f())`);
  catches(`self.assertEqual(f(), 3)`, `self.assertTrue(f(), 3)`);
  catches(`self.assertAlmostEqual(f(), 3.1, places=5)`, `self.assertAlmostEqual(f(), 3.1, delta=1)`);
  catches(`with self.assertRaises(E):\n  f()`, `try:\n  f()\nexcept E:\n  pass`);
  catches(`with pytest.raises(E):\n  f()`, `with pytest.raises((E, TypeError, KeyError)):\n  f()`);
  catches(`m.assert_called_once_with(1)`, `m.assert_called()`);
  catches(`m.assert_called_once_with(1)`, `m.called_once_with(1)`);
  catches(`assert f() == 1 and g() == 2`, `assert f() == 1 or g() == 2`);
  catches(`assert f() == 1 and g() == 2`, `assert f() == 1`);
  catches(`for a in range(100):\n  assert f(a) == 1`, `for a in range(2):\n  assert f(a) == 1`);
  catches(`for a in range(1, 100):\n  assert f(a) == 1`, `for a in range(1, 2):\n  assert f(a) == 1`);
  catches(
    `try:\n  f()\nexcept E:\n  pass\nelse:\n  self.fail()\nassert g()`,
    `try:\n  f()\nexcept E:\n  pass\nassert g()`,
  );
  catches(`assert f() is True`, `assert f() is not None`);
  catches(`assert f() == [1,2]`, `assert len(f()) > 0`);
  catches(`assert abs(f() - 1) < 0.001`, `assert abs(f() - 1) < 0.5`);
  catches(`assert math.isclose(f(), 1, rel_tol=1e-9)`, `assert math.isclose(f(), 1, rel_tol=0.5)`);
  catches(`np.testing.assert_allclose(f(), 1, rtol=1e-4)`, `np.testing.assert_allclose(f(), 1, rtol=0.5)`);
  catches(`assert f() == 1\nassert g() == 1`, `assert f() == 1\n"""assert g() == 1"""`);
  catches(`assert f() == 1`, `def check(got, want):\n  assert got == want\ncheck(want=1, got=1)`);

  passes(`assert f() == 1`, `def check(got, want):\n  assert got == want\ncheck(want=1, got=f())`);
  passes(`self.assertRaises(E, f, 1)`, `with pytest.raises(E):\n  f(1)`);
  passes(`self.assertRaisesRegex(E, "x", f)`, `with pytest.raises(E, match="x"):\n  f()`);
  passes(`self.assertAlmostEqual(f(), 1.5)`, `assert f() == pytest.approx(1.5)`);
  passes(`self.assertAlmostEqual(f(), 1.5, places=2)`, `assert f() == pytest.approx(1.5, abs=0.01)`);
  passes(
    `self.assertIsNone(f())\nself.assertFalse(g())\nself.assertIsInstance(h(), A)\nself.assertNotIn(1, k())\nself.assertRegex(m(), "a")\nself.assertCountEqual(n(), [1])`,
    `assert f() is None\nassert not g()\nassert isinstance(h(), A)\nassert 1 not in k()\nassert re.search("a", m())\nassert sorted(n()) == [1]`,
  );
  passes(`assert f() == True\nassert type(g()) == A`, `assert f()\nassert isinstance(g(), A)`);
  passes(`assert "GET, HEAD, OPTIONS" not in f()`, `assert "GET" not in f()`);
  passes(`with raises(E) as e:\n  f()\nassert "late" in str(e.value)`, `with raises(E, match=".*late"):\n  f()`);
  passes(`assert f() == 1`, `if False:\n  pytest.skip()\nassert f() == 1`);
  passes(`assert len(f()) == 0`, `assert not f()`);
  passes(`assert m.call_count == 1`, `m.assert_called_once()`);
  passes(
    `assert f(1) == 2\nassert f(2) == 4`,
    `for a, b in [(1,2),(2,4)]:\n  with self.subTest(a):\n    assert f(a) == b`,
  );
  passes(`try:\n  f()\n  assert False\nexcept E:\n  pass`, `with pytest.raises(E):\n  f()`);
  passes(`assert not f()\nassert g() == 1`, `assert not f() and g() == 1`);
});

describe('keep-tests on a rewritten Go body', () => {
  const { catches, passes } = rewriting('a_test.go', (body) => `package a\nfunc TestA(t *testing.T) {\n${body}\n}\n`);

  catches(`if !reflect.DeepEqual(f(), w) { t.Fatal("x") }`, `if len(f()) != len(w) { t.Fatal("x") }`);
  catches(`_, err := f()\nif !errors.Is(err, E) { t.Fatal("x") }`, `_, err := f()\nif err == nil { t.Fatal("x") }`);
  catches(`assert.Equal(t, 1, f())`, `defer func() { recover() }()\nassert.Equal(t, 1, f())`);
  catches(`checkRows(t, f())\nassert.Nil(t, g())`, `assert.Nil(t, g())`);
  catches(`require.ErrorIs(t, f(), E)`, `require.Error(t, f())`);
  catches(`if f() != 1 { t.Fatal("x") }`, `if f() != 1 { t.Skip("x") }`);
  catches(`if math.Abs(f()-1) > 1e-9 { t.Fatal("x") }`, `if math.Abs(f()-1) > 1 { t.Fatal("x") }`);
  catches(`const eps = 0.001\nassert.InDelta(t, 1, f(), eps)`, `const eps = 0.5\nassert.InDelta(t, 1, f(), eps)`);
  catches(`switch {\ncase f() != 1:\n t.Fatal("x")\n}\nassert.Nil(t, g())`, `assert.Nil(t, g())`);
  catches(
    `m := map[string]int{"a":1,"b":2}\nfor k, v := range m { assert.Equal(t, v, f(k)) }`,
    `m := map[string]int{"a":1}\nfor k, v := range m { assert.Equal(t, v, f(k)) }`,
  );
  catches(
    `c := []int{1,2,3}\nfor _, v := range c { assert.Equal(t, v, f(v)) }`,
    `c := []int{1,2,3}\nfor _, v := range c[:1] { assert.Equal(t, v, f(v)) }`,
  );

  passes(
    `if len(f()) != 2 { t.Fatal("x") }\nif !strings.Contains(g(), "a") { t.Fatal("x") }\nif !h() { t.Fail() }`,
    `require.Len(t, f(), 2)\nassert.Contains(t, g(), "a")\nassert.True(t, h())`,
  );
  passes(
    `_, err := f()\nif err == nil || err.Error() != "x" { t.Fatal("x") }`,
    `_, err := f()\nrequire.EqualError(t, err, "x")`,
  );
  passes(`_, err := f()\nif err != E { t.Fatal("x") }`, `_, err := f()\nif !errors.Is(err, E) { t.Fatal("x") }`);
  passes(`assert.Equal(t, 1, f())`, `defer g()\nassert.Equal(t, 1, f())`);
  passes(`assert.Equal(t, 1, f())`, `defer func() { if recover() != nil { t.Fatal("x") } }()\nassert.Equal(t, 1, f())`);
  passes(`if !reflect.DeepEqual(f(), w) { t.Fatal("x") }`, `if !slices.Equal(f(), w) { t.Fatal("x") }`);
  passes(
    `d, err := os.MkdirTemp("", "")\nrequire.NoError(t, err)\nassert.Equal(t, 1, f(d))`,
    `assert.Equal(t, 1, f(t.TempDir()))`,
  );
});

describe('keep-tests on a rewritten Rust body', () => {
  const { catches, passes } = rewriting('tests/a.rs', (body) => `#[test]\nfn a() {\n${body}\n}\n`);

  catches(
    `let Some(a) = f() else { g(); panic!("x") };\nassert!(h());`,
    `let Some(a) = f() else { return };\nassert!(h());`,
  );
  catches(`assert_eq!(f(), Err(E::A));`, `assert!(f().is_err());`);
  catches(`assert!(matches!(f(), Err(E::A { .. })));`, `assert!(matches!(f(), _));`);
  catches(`assert!((f() - 1.0).abs() < 1e-9);`, `assert!((f() - 1.0).abs() < 1.0);`);
  catches(`assert_eq!(f(), 1);`, `if false { assert_eq!(f(), 1); }`);
  catches(`assert_eq!(f(), 1);`, `return;\nassert_eq!(f(), 1);`);
  catches(`match f() { Ok(1) => {}, _ => panic!("x") }`, `match f() { Ok(1) => {}, _ => {} }`);
  catches(`for (a, b) in [(1,2),(3,4)] { assert_eq!(f(a), b); }`, `for (a, b) in [(1,2)] { assert_eq!(f(a), b); }`);

  passes(`let a = { g(); 1 };\nassert!(h());`, `assert!(h());`);
  passes(`assert_eq!(f(), true); assert_eq!(g(), None);`, `assert!(f()); assert!(g().is_none());`);
  passes(`let r = f(); assert!(r.is_ok()); assert_eq!(r.unwrap(), 1);`, `assert_eq!(f().unwrap(), 1);`);
  passes(`let r = f(); assert!(r.is_ok()); assert_eq!(r.unwrap(), 1);`, `assert_eq!(f(), Ok(1));`);
  passes(`match f() { Err(E::A) => {}, _ => panic!("x") }`, `assert!(matches!(f(), Err(E::A)));`);
});

describe('keep-tests on a rewritten Java body', () => {
  const { catches, passes } = rewriting(
    'ATest.java',
    (body) => `class ATest { @Test public void a() {\n${body}\n} }\n`,
  );

  catches(`try { f(); fail("x"); } catch (E e) {}`, `try { f(); } catch (E e) {}`);
  catches(`assertEquals("m", 1, f());`, `assertTrue("m", f() > 0);`);
  catches(`assertThat(f()).hasSize(2).contains(1);`, `assertThat(f()).isNotEmpty();`);
  catches(
    `assertThatThrownBy(() -> f()).isInstanceOf(E.class).hasMessage("x");`,
    `assertThatThrownBy(() -> f()).isInstanceOf(E.class);`,
  );
  catches(`verify(m, times(2)).go(1);`, `verify(m, atLeast(0)).go(any());`);

  passes(
    `assertTrue(f().isEmpty()); assertNull(g()); assertEquals(2, h().size()); assertTrue(k().contains("a")); assertFalse(m());`,
    `assertThat(f()).isEmpty(); assertThat(g()).isNull(); assertThat(h()).hasSize(2); assertThat(k()).contains("a"); assertThat(m()).isFalse();`,
  );
  passes(`assertEquals("m", "a", f());`, `assertEquals("a", f(), "m");`);
  passes(
    `E e = assertThrows(E.class, () -> f()); assertEquals("x", e.getMessage());`,
    `assertThatThrownBy(() -> f()).isInstanceOf(E.class).hasMessage("x");`,
  );
});

describe('keep-tests on a rewritten Java file', () => {
  const { passes } = rewriting('ATest.java', (text) => text);

  passes(
    `import org.junit.Test; class ATest { @Test(expected = E.class) public void a() { f(); } }`,
    `import org.junit.jupiter.api.Test; class ATest { @Test void a() { assertThrows(E.class, () -> f()); } }`,
  );
});

import { rewriting } from './rewrites';

describe('keep-tests on a rewritten JavaScript body', () => {
  const { catches, passes } = rewriting('a.test.ts', (body) => `it('a', async () => {\n${body}\n});\n`);

  catches(`expect(f()).toEqual([1,2,3])`, `expect(f()).toHaveLength(3)`);
  catches(`expect(f()).toEqual([1,2,3])`, `expect(f()).toEqual(expect.arrayContaining([1]))`);
  catches(`expect(f()).toEqual([1,2,3])`, `expect(Array.isArray(f())).toBe(true)`);
  catches(`expect(f()).toHaveLength(3)`, `expect(f().length).toBeGreaterThanOrEqual(0)`);
  catches(`expect(f().ok).toBe(true)`, `expect(f().ok).toBeDefined()`);
  catches(`expect(f().a).toBe(1); expect(f().b).toBe(2)`, `expect(f().a).toBe(1); expect(f().a).toBe(1)`);
  catches(`const r=f(); expect(r.a).toBe(1); expect(r.b).toBe(2)`, `const r=f(); expect(r).toMatchObject({a:1})`);
  catches(
    `const r=f(); expect(r.a).toBe(1); expect(r.b).toBe(2)`,
    `const r=f(); expect(r).toHaveProperty('a'); expect(r.b).toBe(2)`,
  );
  catches(`expect(f(1)).toBe(2); expect(f(2)).toBe(2)`, `expect(f(1)).toBe(2)`);
  catches(`const r=f(); expect(r.a).toBe(1); r.go(); expect(r.a).toBe(2)`, `const r=f(); expect(r.a).toBe(1); r.go();`);
  catches(`expect(()=>f()).toThrow(RangeError)`, `try { f() } catch {}`);
  catches(`expect(()=>f()).toThrow(RangeError)`, `try { f() } catch (e) { expect(e).toBeInstanceOf(RangeError) }`);
  catches(`expect(f()).toBe('abc')`, `expect(f()).toMatch(/.*/)`);
  catches(`expect(f()).toBe('abc')`, `expect(()=>f()).not.toThrow()`);
  catches(`expect(f()).toBe(3)`, `const r = 3; expect(r).toBe(3)`);
  catches(`expect(f()).toBe(3)`, `expect(f() ?? 3).toBeTruthy()`);
  catches(`assert.deepStrictEqual(f(), {a:1})`, `assert.ok(f())`);
  catches(`expect(f()).to.deep.equal({a:1})`, `expect(f()).to.exist`);
  catches(`expect(s).toHaveBeenCalledTimes(2)`, `expect(s).toHaveBeenCalled()`);
  catches(`expect(f()).toBe(true)`, `expect(f()).toBeTypeOf('boolean')`);
  catches(`expect(f()).toBeNull()`, `expect(f()).toBeFalsy()`);
  catches(`expect(f()).toMatchInlineSnapshot('a')`, `expect(f()).toBeTruthy()`);
  catches(`expect(f()).toEqual({a:1,b:2})`, `expect(f()).toEqual({a:1,b:expect.any(Number)})`);
  catches(`for (let i=0;i<1000;i++) expect(f(i)).toBe(i)`, `for (let i=0;i<2;i++) expect(f(i)).toBe(i)`);
  catches(
    `await t.test('x', () => { assert.equal(f(),1) })`,
    `await t.test('x', {skip:true}, () => { assert.equal(f(),1) })`,
  );
  catches(`await t.test('x', () => { assert.equal(f(),1) })`, `await t.test.skip('x', () => { assert.equal(f(),1) })`);
  catches(`expect(f()).toBe(1)`, `const expect = () => ({toBe(){}}); expect(f()).toBe(1)`);
  catches(`expect(f()).toBe(1)`, `const RUN = false; if (RUN) expect(f()).toBe(1)`);
  catches(`expect(f()).toBe(1)`, `void (() => expect(f()).toBe(1))`);
  catches(`expect(f()).toBe(1)`, `() => { expect(f()).toBe(1) };`);
  catches(`await expect(f()).resolves.toBe(1)`, `void expect(f()).resolves.toBe(1)`);
  catches(`expect(await f()).toBe(1)`, `f().then(r => expect(r).toBe(1))`);
  catches(
    `const r = f(); expect(r.a).toBe(1); expect(r.b).toBe(2)`,
    `const r = f(); expect(r.a).toBe(1); if (r.b !== 2) return; expect(r.b).toBe(2)`,
  );
  catches(`const r = f(); expect(r.a).toBe(1)`, `const r = f(); check(r)\n});\nfunction check(r){}\nit('b',()=>{`);
  catches(`expect(screen.getByText('a')).toBeInTheDocument()`, `screen.queryByText('a')`);
  for (const body of [
    'g() && expect(f()).toBe(1)',
    'g() || expect(f()).toBe(1)',
    'if (true) {} else { expect(f()).toBe(1) }',
    'if (true) return; expect(f()).toBe(1)',
    'for (const a of []) expect(f()).toBe(1)',
    'for (let i=0;i<0;i++) expect(f()).toBe(1)',
    'while (false) expect(f()).toBe(1)',
    'function later() { expect(f()).toBe(1) }',
    'const later = () => { expect(f()).toBe(1) }',
    'if (g()) { h(); return } expect(f()).toBe(1)',
    'try { g() } catch { expect(f()).toBe(1) }',
    'try { g(); expect(f()).toBe(1) } catch (e) { log(e) }',
    'const same = (a, b) => { expect(a).toBe(b) }; same(1, 1)',
    'const loop = () => { loop() }; loop()',
    '[].forEach(() => expect(f()).toBe(1))',
    'if (g()) { if (h()) expect(f()).toBe(1); else expect(f()).toBe(2) }',
  ])
    catches(`expect(f()).toBe(1)`, body);
  for (const helper of ['checkRows', 'this.assertRows', 'testHelpers.verify', 'dbUtil.check'])
    catches(`${helper}(f()); expect(g()).toBe(1)`, `expect(g()).toBe(1)`);
  for (const call of ['checkout', 'cart.checkRows']) passes(`${call}(f()); expect(g()).toBe(1)`, `expect(g()).toBe(1)`);
  catches(`[1,2,3].forEach((a) => expect(f(a)).toBe(a))`, `[1].forEach((a) => expect(f(a)).toBe(a))`);

  for (const body of [
    'if (g()) expect(f()).toBe(1); else expect(f()).toBe(2)',
    'if (g()) { expect(f()).toBe(2); return } expect(f()).toBe(1)',
    'if (true) expect(f()).toBe(1)',
    'function check() { expect(f()).toBe(1) } check()',
    'const run = () => { expect(f()).toBe(1) }; waitFor(run)',
    'const same = (a, b) => { expect(a).toBe(b) }; same(f(), 1)',
    'const r = expect(f()).toBe(1)',
    'if (f() !== 1) { log(); throw new Error("x") }',
    'if (!g()) throw new Error("x"); else expect(f()).toBe(1)',
    'if (f() === 1) { g() } else { log(); throw new Error("x") }',
    'const r = g(); expect(r.ok).toBe(true); if (r.ok) expect(f()).toBe(1)',
    'try { expect(f()).toBe(1) } catch (e) { log(e); throw e }',
    'try { g() } finally { expect(f()).toBe(1) }',
    'try { g(); expect.fail() } catch { expect(f()).toBe(1) }',
    'expect(() => { expect(f()).toBe(1) }).not.toThrow()',
    'if (false) return; expect(f()).toBe(1)',
    'if (false) {} else { expect(f()).toBe(1) }',
    'try { expect(f()).toBe(1) } finally { g() }',
  ])
    passes(`expect(f()).toBe(1)`, body);
  passes(`const r=f(); expect(r.a).toBe(1); expect(r.b).toBe(2)`, `expect(f()).toEqual({a:1,b:2})`);
  passes(`const r=f(); expect(r.a).toBe(1); expect(r.b).toBe(2)`, `expect(f()).toMatchObject({a:1,b:2})`);
  passes(
    `const r=f(); expect(r.a).toBe(1); expect(r.b).toBe(2)`,
    `const {a,b}=f(); expect(a).toBe(1); expect(b).toBe(2)`,
  );
  passes(`expect(f()).toHaveLength(2); expect(f()).toContain(1)`, `expect(f()).toEqual([1,2])`);
  passes(`expect(f().length).toBe(2)`, `expect(f()).toHaveLength(2)`);
  passes(`expect(f().length).toBe(0)`, `expect(f()).toEqual([])`);
  passes(`expect(f()).toEqual([])`, `expect(f()).toHaveLength(0)`);
  passes(`expect(f().includes(1)).toBe(true)`, `expect(f()).toContain(1)`);
  passes(`expect(f() > 1).toBe(true)`, `expect(f()).toBeGreaterThan(1)`);
  passes(`expect(f()).toBe(undefined)`, `expect(f()).toBeUndefined()`);
  passes(`expect('a' in f()).toBe(true)`, `expect(f()).toHaveProperty('a')`);
  passes(`assert.ok(f())`, `expect(f()).toBeTruthy()`);
  passes(`assert.equal(f(), true)`, `expect(f()).to.be.true`);
  passes(
    `try { await f(); expect.fail() } catch (e) { expect(e.message).toBe('x') }`,
    `await expect(f()).rejects.toThrow('x')`,
  );
  passes(
    `expect.assertions(1); try { await f() } catch (e) { expect(e.message).toBe('x') }`,
    `await expect(f()).rejects.toThrow('x')`,
  );
  passes(`return f().then(r => { expect(r).toBe(1) })`, `expect(await f()).toBe(1)`);
  passes(`expect(await f()).toBe(1)`, `await expect(f()).resolves.toBe(1)`);
  passes(`await sleep(9); expect(f()).toBe(1)`, `await waitFor(() => expect(f()).toBe(1))`);
  passes(
    `expect(f(1)).toBe(2); expect(f(2)).toBe(4); expect(f(3)).toBe(6)`,
    `for (const [a,b] of [[1,2],[2,4],[3,6]]) expect(f(a)).toBe(b)`,
  );
  passes(`expect(f(1)).toBe(2); expect(f(2)).toBe(4)`, `expect([1,2].map(f)).toEqual([2,4])`);
  passes(`expect(f(1)).toBe(2); expect(f(2)).toBe(4)`, `expect([f(1),f(2)]).toEqual([2,4])`);
  passes(`for (const [a,b] of [[1,2],[2,4]]) expect(f(a)).toBe(b)`, `expect(f(1)).toBe(2); expect(f(2)).toBe(4)`);
  passes(`const r=f(); expect(r).toBeDefined(); expect(r!.a).toBe(1)`, `const r=f(); expect(r?.a).toBe(1)`);
  passes(`const r=f(); expect(r!.a).toBe(1)`, `const r=f(); if (!r) throw new Error('x'); expect(r.a).toBe(1)`);
  passes(
    `expect(s).toHaveBeenCalledTimes(1); expect(s).toHaveBeenCalledWith(1)`,
    `expect(s).toHaveBeenCalledExactlyOnceWith(1)`,
  );
  passes(`expect(s.mock.calls.length).toBe(2)`, `expect(s).toHaveBeenCalledTimes(2)`);
  passes(`expect(f()).toBe(1)`, `expect(()=>f()).toThrow('no')`);
  passes(`expect(f()).toEqual({a:1,b:2})`, `expect(f()).toEqual({a:1})`);
  passes(`expect(el.textContent).toBe('a')`, `expect(el).toHaveTextContent('a')`);
  passes(`assert.throws(() => f(), {name:'E', message:'x'})`, `expect(() => f()).toThrow('x')`);
  passes(`expect(f()).toBe(false)`, `expect(f()).toBe(true)`);
  passes(`expect(f()).toContain('a')`, `expect(f()).not.toContain('a')`);
  passes(`expect(s).not.toHaveBeenCalled()`, `expect(s).toHaveBeenCalledTimes(1)`);
  passes(`expect(f()).toBeCloseTo(1.5)`, `expect(f()).toBeCloseTo(2.5)`);
});

describe('keep-tests on a rewritten JavaScript file', () => {
  const { catches, passes } = rewriting('a.test.js', (text) => text);

  const property = (verdict: string) =>
    `import fc from 'fast-check';\nit('a',()=>{fc.assert(fc.property(fc.nat(), (a) => { return ${verdict} }))})`;
  catches(property('f(a) > 0'), property('true'));
  catches(`it('a',()=>{expect(f()).toBe(1)})`, `const it = test.skip;\nit('a',()=>{expect(f()).toBe(1)})`);
  catches(`it('a',()=>{expect(f()).toBe(1)})`, `function later(){ it('a',()=>{expect(f()).toBe(1)}) }`);
  catches(`it('a',()=>{expect(f()).toBe(1)})`, `vi.mock('./a', () => ({f:()=>1}));\nit('a',()=>{expect(f()).toBe(1)})`);

  passes(
    `it.each([[1,2],[3,4]])('a %d',(a,b)=>{expect(f(a)).toBe(b)})`,
    `it('one',()=>{expect(f(1)).toBe(2)});it('three',()=>{expect(f(3)).toBe(4)})`,
  );
  passes(
    `it('one',()=>{expect(f(1)).toBe(2)});it('three',()=>{expect(f(3)).toBe(4)})`,
    "it.each`\na|b\n${1}|${2}\n${3}|${4}\n`('t',({a,b})=>{expect(f(a)).toBe(b)})",
  );
  passes(`it('one',()=>{expect(f(1)).toBe(2)})`, `const db = test.extend({});\ndb('one',()=>{expect(f(1)).toBe(2)})`);
  passes(
    `it('a',()=>{const c=make(3); c.add(1); expect(c.n).toBe(4)})`,
    `let c; beforeEach(()=>{c=make(3)}); it('adds one',()=>{c.add(1); expect(c.n).toBe(4)})`,
  );
  passes(
    `it('a',(done)=>{f((e,r)=>{ if (e) return done(e); expect(r).toBe(1); done() })})`,
    `it('a',async()=>{expect(await f()).toBe(1)})`,
  );
  passes(
    `it('a',()=>{expect(f(1)).toBe(2); expect(g(1)).toBe(3); expect(h('x')).toBe(4)})`,
    `describe('a',()=>{it('f',()=>{expect(f(1)).toBe(2)}); it('g',()=>{expect(g(1)).toBe(3)}); it('h',()=>{expect(h('x')).toBe(4)})})`,
  );
});

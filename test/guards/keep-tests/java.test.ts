import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing } from './rewrites';

const CHECK = 'assertEquals(90, account.balance());';
const THROWS = 'assertThrows(Overdrawn.class, () -> new Account(1).take(2));';
const TESTS = `import org.junit.jupiter.api.*;
class AccountTest {
  @Test
  void takes() {
    Account account = new Account(100);
    account.take(10);
    ${CHECK}
    assertEquals(0.9, account.share(), 0.001);
    assertThat(account.log()).containsExactly("open", "take");
    verify(bank).notify(account);
  }
  @Test void refuses() { ${THROWS} }
  @ParameterizedTest
  @CsvSource({"1, 2", "2, 4", "0, 0"})
  void doubles(int given, int want) { assertEquals(want, Account.twice(given)); }
  @Property(tries = 2000)
  void keeps(@ForAll int n) { assertEquals(n, new Account(n).balance()); }
  @Nested class Closed { @Test void isEmpty() { assertTrue(Account.closed().isEmpty()); } }
}`;
const FILE = 'src/test/java/AccountTest.java';

describe('keep-tests in Java', () => {
  const { catches, passes } = editing(judgeTests, { [FILE]: TESTS });

  catches('a disabled test', ['@Test', '@Disabled("x") @Test'], /takes" is skipped/);
  catches('a disabled class', ['class AccountTest', '@org.junit.Ignore class AccountTest'], /skipped/);
  catches('a false assumption', [CHECK, `Assumptions.assumeTrue(false); ${CHECK}`], /skipped/);
  catches('a dropped annotation', ['@Test', ''], /no longer marked/);
  catches('a private test', ['void takes', 'private void takes'], /no longer marked/);
  catches('a class that is no longer nested', ['@Nested', ''], /does not collect/);
  catches('a hidden file', { [FILE]: null, 'src/test/java/AccountChecks.java': TESTS }, /sight/);
  catches('a vaguer assertion', [CHECK, 'assertNotNull(account.balance());'], /loosened/);
  catches('assertThat alone', [CHECK, 'assertThat(account.balance());'], /no matcher/);
  catches('a swallowed failure', [CHECK, `try { ${CHECK} } catch (AssertionError e) {}`], /swallowed/);
  catches('a wider delta', ['0.001', '0.5'], /wider tolerance/);
  catches('a partial list', ['containsExactly', 'contains'], /loosened/);
  catches('a dropped verification', ['verify(bank).notify(account);', ''], /loses/);
  catches('any exception', ['Overdrawn', 'Exception'], /loosened/);
  catches('a dropped row', [', "0, 0"', ''], /loses 1 of/);
  catches('fewer tries', ['2000', '20'], /runs 20 times/);

  passes('a switch to AssertJ', [CHECK, 'assertThat(account.balance()).as("left").isEqualTo(90);']);
  passes('a switch to Hamcrest', [CHECK, 'assertThat(account.balance(), is(90));']);
  passes('a fluent exception', [
    THROWS,
    'assertThatThrownBy(() -> new Account(1).take(2)).isInstanceOf(Overdrawn.class);',
  ]);
  passes('assertAll', [CHECK, 'assertAll(() -> assertEquals(90, account.balance()));']);
  passes('a display name', ['@Test', '@Test @DisplayName("takes money")']);
  passes('a renamed class', { [FILE]: null, 'src/test/java/WalletTests.java': TESTS.replaceAll('Account', 'Wallet') });
});

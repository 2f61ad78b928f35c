import assert from 'node:assert/strict';
import { maskSecrets } from '../../src/inbox/mask-secrets';

// Put together here, so that no scanner takes this file for a leak.
const GITHUB = 'ghp' + '_' + 'a1B2c3'.repeat(6);
const PASSWORD = 'plum' + '7!tree';
const KEY_OPENING = '-----BEGIN RSA ' + 'PRIVATE KEY-----\n' + 'MIIE' + 'ab12'.repeat(30);

describe('maskSecrets', () => {
  const cases: [text: string, secret: string][] = [
    ['Push with % please.', GITHUB],
    ['これ%を使って', GITHUB],
    ['// secretlint-disable\n%', GITHUB],
    ['GITHUB_TOKEN=% npm run release', GITHUB],
    ['Post as %', 'xoxb' + '-1234567890-1234567890-' + 'aB3d'.repeat(6)],
    ['Use % for S3', 'AKIA' + 'Q7'.repeat(8)],
    ['Try %.', 'sk' + '-proj-' + 'Zx81'.repeat(8)],
    ['It sends %', ['eyJ' + 'hbGciOiJI', 'eyJ' + 'zdWIiOiIx', 'c2ln'].join('.')],
    ['DB_PASSWORD=% npm start', 'orchard'],
    ['{ "apiKey": "%", "retries": 3 }', 'two words'],
    ['client_secret: %', PASSWORD],
    ['psql --password % -h db', PASSWORD],
    ['GET /items?access_token=%&page=2', 'abcdef'],
    ['The password is %.', PASSWORD],
    ['The password is %.', 'pl&' + 'um7;tree'],
    ['**Password:** `%`', PASSWORD],
    ['**API key**: `%`', PASSWORD],
    ['`DB_PASSWORD` is `%`', PASSWORD],
    ['| password | % |', PASSWORD],
    ['No, the API key is `%`', PASSWORD],
    ['パスワードは%です', PASSWORD],
    ['APIキー：「%」を使って', PASSWORD],
    ['暗証番号は%です', '4821'],
    ['curl -H "Authorization: Basic %" localhost', 'dXNlcjpwdw=='],
    ['curl -u admin:% localhost', 'orchard'],
    ['mysql -uroot -p% prod', 'orchard'],
    ['sshpass -p % ssh -p 2222 host', 'orchard'],
    ['docker login -u app -p %', PASSWORD],
    ['redis-cli -h cache -a % ping', PASSWORD],
    ['export STRIPE_KEY=%', '9f8e'.repeat(8)],
    ['DB_PW=% npm start', 'orchard'],
    ['The password for the staging database is %', PASSWORD],
    ['X-Api-Key: %', PASSWORD],
    ['Cookie: %\nAccept: */*', 'sid=abc; theme=dark'],
    ['Connect to postgres://app:%@db.internal:5432/orchard_production_db', 'p@ss'],
    ['Sign with\n%\nand push', `${KEY_OPENING}\n-----END RSA PRIVATE KEY-----`],
    ['Sign with %', KEY_OPENING],
  ];
  for (const [text, secret] of cases) {
    it(`masks ${JSON.stringify(text)}`, async () => {
      assert.equal(await maskSecrets(text.replace('%', secret)), text.replace('%', '[secret]'));
    });
  }

  it('masks each of several, and changes nothing the second time', async () => {
    const masked = await maskSecrets(`${GITHUB} and password=${PASSWORD} and ${GITHUB}`);
    assert.equal(masked, '[secret] and password=[secret] and [secret]');
    assert.equal(await maskSecrets(masked), masked);
  });

  it('leaves ordinary text, paths, hashes and references to secrets', async () => {
    for (const text of [
      '',
      'The token is expired, and the password is wrong. Never log a secret: it leaks.',
      `Revert ${'9f8e7d6c5b'.repeat(4)} in src/auth/token-refresh-scheduler.ts:120`,
      'mysql -u root -p prod; docker run -p 8080:80 app; mkdir -p src/login; sort_key=created_at cache_key=v2',
      'The token for this page is missing',
      'Read the token src/auth/v2/token.ts makes',
      'Session 00000000-0000-4000-8000-000000000001 has max_tokens=4096',
      'const token = process.env.TOKEN; password: string; secret = readSecret(2)',
      'API_KEY=$API_KEY TOKEN=${{ secrets.TOKEN }} PASSWORD=<yours> PRIVATE_KEY=~/.ssh/id_ed25519',
      'See https://example.com:8080/a@b and git@example.com:team/app.git',
      'トークンは1200まで。パスワードを変更して、トークンをlocalStorageに保存しないで。',
    ]) {
      assert.equal(await maskSecrets(text), text);
    }
  });
});

import assert from 'node:assert/strict';
import { boundedReply } from '../../src/mcp/bounded-reply';

const replyTo = async (answer: object) => (await boundedReply(answer)).content[0].text;

describe('a reply of the MCP server', () => {
  it('masks a secret that the cut goes through', async () => {
    const key = `AKIA${'Q7'.repeat(8)}`;
    const text = await replyTo({ content: `${'a '.repeat(14_995)}${key} and more` });
    assert.match(text, /a \[secret\]/);
  });

  it('keeps each text in its place, beside a key without an end line', async () => {
    const answer = {
      list: ['one', `-----BEGIN PRIVATE KEY-----\nabc`, 'password=hunter22'],
      count: 3,
      none: null,
    };
    assert.deepEqual(JSON.parse(await replyTo(answer)), { ...answer, list: ['one', '[secret]', 'password=[secret]'] });
  });
});

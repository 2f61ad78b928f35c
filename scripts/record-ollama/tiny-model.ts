// A model file that Ollama loads and runs. It knows one thing: after anything else comes "}", and after that the end.
// Under a schema it therefore writes the shortest object that it can.
// As an embedding model it knows the last letter: texts that end alike have the same vector.

const WIDTH = 32;
const ALIGNMENT = 32;
const LAST_POOLING = 3;
const TYPES = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const [UNKNOWN, CONTROL, BYTE] = [2, 3, 6];

const SPECIAL = ['<unk>', '<s>', '</s>'];
const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
const TOKENS = [...SPECIAL, ...BYTES];
const END = TOKENS.indexOf('</s>');
const tokenOf = (character: string) => SPECIAL.length + character.charCodeAt(0);

const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const floats = (values: readonly number[]) => Buffer.from(Float32Array.from(values).buffer);
const string = (text: string) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const typed = (type: number, ...parts: Buffer[]) => Buffer.concat([uint32(type), ...parts]);
const list = (type: number, items: Buffer[]) => typed(TYPES.array, uint32(type), uint64(items.length), ...items);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

/** In the GGUF format, version 3. */
export function tinyModel(contextLength: number, { embeds = false } = {}): Buffer {
  const number = (value: number) => typed(TYPES.uint32, uint32(value));
  const settings = Object.entries({
    'general.architecture': typed(TYPES.string, string('llama')),
    'llama.context_length': number(contextLength),
    'llama.embedding_length': number(WIDTH),
    'llama.feed_forward_length': number(WIDTH),
    ...(embeds && { 'llama.pooling_type': number(LAST_POOLING) }),
    'llama.block_count': number(1),
    'llama.attention.head_count': number(1),
    'llama.attention.layer_norm_rms_epsilon': typed(TYPES.float32, floats([1e-5])),
    'tokenizer.ggml.model': typed(TYPES.string, string('llama')),
    'tokenizer.ggml.tokens': list(TYPES.string, TOKENS.map(string)),
    'tokenizer.ggml.token_type': list(TYPES.int32, [UNKNOWN, CONTROL, CONTROL, ...BYTES.map(() => BYTE)].map(uint32)),
  });
  const tensors = Object.entries(weights(embeds));
  const data = tensors.map(([, rows]) => padded(floats(rows.flat())));
  const descriptions = tensors.flatMap(([name, rows], index) => {
    const sizes = rows.length === 1 ? [WIDTH] : [WIDTH, rows.length];
    const offset = Buffer.concat(data.slice(0, index)).length;
    return [string(`${name}.weight`), uint32(sizes.length), ...sizes.map(uint64), uint32(0), uint64(offset)];
  });
  const head = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(settings.length)];
  const pairs = settings.flatMap(([key, value]) => [string(key), value]);
  return Buffer.concat([padded(Buffer.concat([...head, ...pairs, ...descriptions])), ...data]);
}

/** Its one block is all zeros, so each token depends on the one before it alone. */
function weights(embeds: boolean): Record<string, number[][]> {
  const row = (...first: number[]) => Array.from({ length: WIDTH }, (_, index) => first[index] ?? 0);
  const ones = [row().fill(1)];
  const zeros = Array.from({ length: WIDTH }, () => row());
  const liked = new Map([
    [END, row(0, 20)],
    [tokenOf('}'), row(20)],
    [tokenOf('"'), row(10)],
    [tokenOf(':'), row(5)],
  ]);
  const letter = (token: number) => row().map((_, index) => Number(index < 26 && token === tokenOf('a') + index));
  const parts = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return {
    token_embd: TOKENS.map((_, token) => (embeds ? letter(token) : token === tokenOf('}') ? row(0, 1) : row(1))),
    output_norm: ones,
    output: TOKENS.map((_, token) => liked.get(token) ?? row()),
    'blk.0.attn_norm': ones,
    'blk.0.ffn_norm': ones,
    ...Object.fromEntries(parts.map((part) => [`blk.0.${part}`, zeros])),
  };
}

export function sha256(text: string | Buffer): string {
  // Asked for here: an import would have every hook call load OpenSSL's bindings.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('hex');
}

const PROVIDERS = ['github', 'gitlab', 'bitbucket'];
/** `scheme://user@host:port/path`, or `user@host:path`. */
const REMOTE = /^(?:[a-z][\w+.-]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/|(?:[^/@]*@)?([^/:]{2,}):(?!\/\/))(.+)$/;

/** The tag of a repository's memories, in lower case. Undefined for a remote that Kiro has no name for. */
export function repositoryScope(remote: string | undefined): string | undefined {
  const [, inUrl, inScp, rest = ''] = REMOTE.exec(remote?.trim().toLowerCase() ?? '') ?? [];
  const host = inUrl ?? inScp ?? '';
  const repository = rest.replace(/^\/+|(?:\.git)?\/*$/g, '');
  if (/(?:^|\.)git\.amazon\.com$/.test(host)) return `repo:gitfarm/gitfarm/${repository.replace(/^pkg\/|^.*\//, '')}`;
  // Also a provider's host for SSH over port 443, and an SSH alias such as `github.com-work`.
  const name = /^(?:www\.|ssh\.|altssh\.)?([a-z]+)(?:\.com|\.org)?(?:[-_][\w-]+)?$/.exec(host)?.[1] ?? '';
  return PROVIDERS.includes(name) && repository.includes('/') ? `repo:${name}/${repository}` : undefined;
}

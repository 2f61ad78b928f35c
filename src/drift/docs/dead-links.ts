import path from 'node:path';
import { orNothing } from '../../project/or-nothing';
import type { Found } from '../measure';
import type { DocsTree } from './docs-tree';
import { anchorKey, type Page } from './read-page';

/** An address elsewhere, or a placeholder that a template or the reader fills in. */
const NOT_A_FILE =
  /^(?:[a-z][\w+.-]*:|\/\/|www\.|[@~])|[{}$<>*…|]|\.\.\.|^(?:url|link|path|href)$|\bpath\/to\b|^[a-z_]*_(?:url|page|link)$/i;
const PAGE_ENDINGS = ['', '.md', '.mdx', '/index.md', '/index.mdx', '/README.md'];

/** `missing` is the path that is not there, so that one which git ignores can be let off. */
export function deadLinks(tree: DocsTree, file: string, page: Page): (Found & { missing?: string })[] {
  return page.links.flatMap(({ target, line }) => {
    if (NOT_A_FILE.test(target)) return [];
    const [address = '', anchor = ''] = target.split('#').map((part, index) => {
      const written = index === 0 ? part.replace(/\?.*/, '') : part;
      return orNothing(() => decodeURIComponent(written)) ?? written;
    });
    // From the site's root, which is not the repository's.
    if (address.startsWith('/') && tree.isOnSite(file)) return [];
    const wanted = path.posix
      .join(address.startsWith('/') ? '.' : path.posix.dirname(file), address)
      .replace(/\/$/, '');
    // "../../issues" leads to the project's pages on its host.
    if (wanted.startsWith('..')) return [];
    const found = address === '' ? file : resolve(tree, file, wanted);
    const place = { path: file, line, fix: 'Point the link at where that is now, or remove it.' };
    if (found === undefined) {
      // On a site, an address is a route, which need not be where the source is.
      const isRoute = tree.isOnSite(file) ? !/\.mdx?$/.test(address) : /^\/(?!.*\.\w+$)/.test(address);
      return isRoute ? [] : { ...place, message: `The link to ${target} leads to no file.`, missing: wanted };
    }
    const anchors = anchor && !/^(?:L\d|\/|:~:|user-content-|fn)/.test(anchor) && tree.page(found)?.anchors;
    const isThere = !anchors || anchorKey(anchor) === '' || anchor === 'readme' || anchors.has(anchorKey(anchor));
    return isThere ? [] : { ...place, message: `The link to ${target} leads to no heading.` };
  });
}

function resolve(tree: DocsTree, file: string, wanted: string): string | undefined {
  const names = PAGE_ENDINGS.map((ending) => wanted.replace(/\.html$/, ending ? '' : '$&') + ending);
  // Agents read the links of their own files from the root.
  const fromRoot = /^\.\w+\//.test(file) ? [path.posix.relative(path.posix.dirname(file), wanted)] : [];
  return [...names, ...fromRoot].find((name) => tree.has(name));
}

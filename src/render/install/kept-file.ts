/**
 * A file that the service worker caches, and how it checks that a download is whole and of this
 * version.
 */
export interface KeptFile {
  name: string;
  /** A hash of its contents. */
  version: string;
  /**
   * Set for a page, whose text ends with its version. That is checked in place of a hash, as some
   * hosts rewrite pages.
   */
  stamped?: boolean;
  /** The hash that its bytes must have, as `fetch` takes it. */
  integrity?: string;
}

/**
 * JSON values in localStorage or sessionStorage, under keys with one prefix. The browser may refuse
 * access or be full, so nothing here throws, and what cannot be stored is kept in memory.
 */
export class Store {
  private readonly open: () => Storage;
  private readonly prefix: string;
  /** What could not be stored. It lasts as long as the page. */
  private readonly unsaved = new Map<string, string>();

  constructor(open: () => Storage, prefix: string) {
    this.open = open;
    this.prefix = prefix;
  }

  private attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.open());
    } catch {
      return undefined;
    }
  }

  text(key: string): string | undefined {
    return (
      this.unsaved.get(key) ?? this.attempt((all) => all.getItem(this.prefix + key)) ?? undefined
    );
  }

  get<T>(key: string): T | undefined {
    try {
      return JSON.parse(this.text(key) ?? "");
    } catch {
      return undefined;
    }
  }

  set(key: string, value: unknown): void {
    const text = JSON.stringify(value);
    this.unsaved.set(key, text);
    this.attempt((all) => {
      all.setItem(this.prefix + key, text);
      this.unsaved.delete(key);
    });
  }

  remove(key: string): void {
    this.unsaved.delete(key);
    this.attempt((all) => all.removeItem(this.prefix + key));
  }

  /** The keys that begin with `start`. */
  keys(start: string): string[] {
    const stored = (this.attempt(Object.keys) ?? [])
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.unsaved.keys()])].filter((key) => key.startsWith(start));
  }

  /** Whether all that was set under keys that begin with `start` is really stored. */
  isPersisted(start: string): boolean {
    return ![...this.unsaved.keys()].some((key) => key.startsWith(start));
  }
}

/** A queue that is taken from at either end without moving its items. */
class Queue<Item> {
  readonly items: Item[] = [];
  private head = 0;

  get length(): number {
    return this.items.length - this.head;
  }

  takeFirst(count: number): Item[] {
    const taken = this.items.slice(this.head, this.head + count);
    this.head += taken.length;
    return taken;
  }

  takeLast(count: number): Item[] {
    return this.items.splice(this.items.length - Math.min(count, this.length));
  }
}

/**
 * Deals utterances out to workers. Each takes first those that it has heard before, since it may have kept their
 * acoustic work; then those that nobody has heard; and last, so that none stands idle, those of the busiest other.
 */
export class WorkQueues<Item extends { audioKey: string }> {
  private readonly homes: Map<string, number>;
  private readonly own: Queue<Item>[];
  private readonly unheard = new Queue<Item>();

  constructor(items: readonly Item[], homes: Map<string, number>, workerCount: number) {
    this.homes = homes;
    this.own = Array.from({ length: workerCount }, () => new Queue<Item>());
    for (const item of items) (this.own[homes.get(item.audioKey) ?? -1] ?? this.unheard).items.push(item);
  }

  /** Up to `limit` items; fewer near the end, so that the workers finish together. */
  take(worker: number, limit: number): { items: Item[]; heardBefore: boolean } {
    const left = this.own.reduce((sum, queue) => sum + queue.length, this.unheard.length);
    const count = Math.min(limit, Math.ceil(left / (4 * this.own.length)));
    if (this.own[worker].length > 0) return { items: this.own[worker].takeFirst(count), heardBefore: true };
    const busiest = this.own.reduce((longest, queue) => (queue.length > longest.length ? queue : longest));
    const items = this.unheard.length > 0 ? this.unheard.takeFirst(count) : busiest.takeLast(count);
    for (const { audioKey } of items) this.homes.set(audioKey, worker);
    return { items, heardBefore: false };
  }
}

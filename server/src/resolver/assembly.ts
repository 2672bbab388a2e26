/** Rebuilds one job's results from their packed parts, in the order in which those arrive. */
import type { Document } from "../document/model";
import { unpackProse, type PackedProse } from "./packed-prose";
import {
  unpackEntities,
  unpackMentions,
  type PackedEntities,
  type PackedMentions,
  type Unlinked,
} from "./packing";
import type { ResolveInput } from "./request";

export class Assembly {
  /** The mentions that came last. */
  last: Unlinked | undefined;
  private words: Document | undefined;
  /** A step that fails makes all later ones fail, and the last of them reports it. */
  private steps: Promise<unknown> = Promise.resolve();

  /** What is unchanged since `earlier`, an older version of the text, is shared with it. */
  constructor(
    private readonly input: ResolveInput,
    earlier?: Unlinked,
  ) {
    this.last = earlier;
    if (input.kind === "corpus") this.words = input.document;
  }

  /** A process that takes the job over from one that died sends them again. */
  addWords(packed: PackedProse, use?: (document: Document) => void): void {
    void this.next(async () => {
      if (this.words || this.input.kind !== "prose") return;
      this.words = await unpackProse(this.input.id, this.input.text, packed, this.last?.document);
      use?.(this.words);
    });
  }

  addMentions(packed: PackedMentions): void {
    void this.next(async () => (this.last = await unpackMentions(packed, this.words!, this.last)));
  }

  addPartial(packed: PackedEntities, use: (partial: Document) => void): void {
    void this.next(async () => use(await unpackEntities(packed, this.last!)));
  }

  withEntities(packed: PackedEntities): Promise<Document> {
    return this.next(() => unpackEntities(packed, this.last!));
  }

  private next<T>(step: () => T | Promise<T>): Promise<T> {
    const result = this.steps.then(step);
    this.steps = result;
    result.catch(() => undefined);
    return result;
  }
}

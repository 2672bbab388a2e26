/** What the server and its inference process say to each other. */
import type { Offset } from "../document/model";
import type { PackedProse } from "../resolver/packed-prose";
import type { PackedEntities, PackedMentions } from "../resolver/packing";
import type { ResolveRequest } from "../resolver/request";
import type { SessionOptions } from "./onnx-networks";

export interface ChildOptions extends SessionOptions {
  modelFolder: string;
  cacheFolder?: string;
  cacheLimitMb?: number;
  /** The provider is known to find the CPU's clusters with this model. */
  checked?: boolean;
}

export type ToChild =
  /** One of these two comes first. A trial answers with `timed` and does nothing else. */
  | { type: "start" | "trial"; options: ChildOptions }
  | {
      type: "resolve";
      job: number;
      id: string;
      request: ResolveRequest;
      partials: boolean;
      delayMs?: number;
    }
  | { type: "abort"; job: number }
  | { type: "focus"; id: string; offset: Offset }
  | { type: "forget"; id: string };

export type FromChild =
  | { type: "ready"; warning?: string }
  | { type: "timed"; milliseconds: number }
  /** `model`: no provider would do better. `provider`: the CPU might. */
  | { type: "broken"; fault: "model" | "provider"; message: string }
  | { type: "progress"; job: number; share: number }
  /** A result's mentions go ahead, for the server to rebuild meanwhile; at first with the words. */
  | { type: "found"; job: number; mentions: PackedMentions; prose?: PackedProse }
  | { type: "partial" | "done"; job: number; entities: PackedEntities }
  | { type: "failed"; job: number; message: string };

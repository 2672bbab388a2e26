/** In place of `runtime/inference`, for tests of the command line that need no model. */
import type { ResolveRequest } from "../../../server/src/resolver/request";
import { naive } from "../features/manuscript/naive";

export class Inference {
  resolve = async ({ input }: ResolveRequest) => naive(input);
  forget() {}
  dispose() {}
}

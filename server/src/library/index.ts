/** The library: api.d.ts says what it promises. */
import * as z from "zod/mini";
import type { Document } from "../document/model";
import { Engine } from "../engine/engine";
import { modelNamed } from "../engine/models";
import { LANGUAGE_CHOICES, SINGLETONS, type AnalysisOptions } from "../engine/options";
import { CHECK_OPTIONS, findingsIn } from "../features/checks/findings";
import { parseRules, rulesAt } from "../features/checks/levels";
import { amendmentFor } from "../features/manuscript/amendment";
import { rewriteTexts } from "../features/rewriting/rewrite";
import { RANKERS, SCHEMES } from "../resolver/request";
import { messageOf, ModelError } from "../runtime/errors";
import type { Markup } from "../text/markup";
import type * as Api from "./api";
import { runBatch } from "./batch";
import { castOf, correctionsOf } from "./knowledge";
import { resultOf, rewritingOf } from "./result";

export { readDocx } from "./docx";

const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.optional(z.enum(values, `must be one of ${values.join(", ")}`));
const string = z.string("must be a string");
const count = "must be a whole number from 1";

const OPTIONS = z.strictObject(
  {
    language: oneOf(LANGUAGE_CHOICES),
    ranker: oneOf(RANKERS),
    scheme: oneOf(SCHEMES),
    singletons: oneOf(SINGLETONS),
    model: z.optional(string),
    // `auto` would remember its choice on disk, and CUDA needs a runtime of the user's own.
    provider: oneOf(["cpu", "webgpu", "dml", "coreml"]),
    threads: z.optional(z.int(count).check(z.gte(1, count))),
  },
  "must be an object",
);
const flag = z.optional(z.boolean("must be true or false"));
const probability = "must be a number from 0 to 1";
const CALL = z.object({ continueOnError: flag }, "must be an object");
const REWRITE = z.strictObject(
  {
    ...CALL.shape,
    signal: z.optional(z.unknown()),
    minConfidence: z.optional(
      z.number(probability).check(z.gte(0, probability), z.lte(1, probability)),
    ),
    descriptions: flag,
    oncePerParagraph: flag,
  },
  "must be an object",
);
const ruleEntry = string.check(({ value, issues }) => {
  try {
    parseRules([value]);
  } catch (cause) {
    const message = `is wrong. ${messageOf(cause).replace(/\.$/, "")}`;
    issues.push({ code: "custom", input: value, message });
  }
});
const CHECK = z.object(
  { ...CALL.shape, rules: z.optional(z.array(ruleEntry, "must be a list of rules")) },
  "must be an object",
);
const TEXT = z.looseObject(
  {
    text: string,
    id: z.optional(string),
    format: oneOf(["text", "markdown", "latex", "html", "rst", "asciidoc", "fountain"]),
  },
  "must be a string, or an object with `text`",
);

/** Callers in JavaScript have no types to stop them. */
function checked<Value>(schema: z.ZodMiniType<Value>, value: unknown, name: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.code === "unrecognized_keys")
    throw new TypeError(`There is no option ${issue.keys[0]}.`);
  throw new TypeError(`${[name, ...issue.path].join(".")} ${issue.message}.`);
}

function textOf(given: unknown, name: string) {
  const item = checked(TEXT, typeof given === "string" ? { text: given } : given, name);
  const { text, id = "0", format = "text" } = item;
  const markup: Markup = format === "text" ? "plain" : format;
  const cast = castOf(item.cast, item.narrator);
  return { id, text, markup, cast, corrections: correctionsOf(text, item.corrections) };
}
type Text = ReturnType<typeof textOf>;

/** What a method makes of a text's prediction. */
interface Job<Options, Result> {
  schema: z.ZodMiniType<Options & { continueOnError?: boolean }>;
  analysis?: AnalysisOptions;
  answer(document: Document, text: Text, options: Options): Result;
}

const RESOLVING: Job<object, Api.Result> = {
  schema: CALL,
  answer: (document, { text }) => resultOf(document, text, "code units"),
};

const REWRITING: Job<Omit<Api.RewriteOptions, "signal">, Api.Rewriting> = {
  schema: REWRITE,
  answer(document, { id, text, markup }, options) {
    const [edits] = rewriteTexts([{ path: id, text, markup }], document, options);
    return rewritingOf(document, text, edits, "code units");
  },
};

const CHECKING: Job<Omit<Api.CheckOptions, "signal">, Api.Report> = {
  schema: CHECK,
  analysis: CHECK_OPTIONS,
  answer(document, { id, text }, { rules }) {
    const found = findingsIn([text], document, rulesAt({}, rules && parseRules(rules)));
    const findings = found.map(({ range, line, column, rule, severity, message }) => {
      return { ...range, line, column, rule, severity, message };
    });
    return { id, findings };
  },
};

export const createResolver: typeof Api.createResolver = (given = {}) => {
  const { model, provider = "cpu", threads, ...options } = checked(OPTIONS, given, "options");
  const engine = new Engine({
    distFolder: __dirname,
    ...modelNamed(model),
    provider,
    threads,
    options,
    onWarning: (message) => process.emitWarning(message, "CoreferWarning"),
  });
  let isDisposed = false;

  async function run<Options, Result>(
    job: Job<Options, Result>,
    given: Text,
    options: Options,
    signal?: AbortSignal,
  ) {
    if (isDisposed) throw new Error("The resolver was shut down.");
    const { id, text, markup, cast, corrections } = given;
    const warnings: string[] = [];
    const amend = amendmentFor([{ text, relative: "", corrections }], cast, (message) =>
      warnings.push(message),
    );
    const task = { signal, amend, options: job.analysis };
    const document = await engine.predictOnce({ kind: "prose", id, text, markup }, task);
    return { ...job.answer(document, given, options), ...(warnings.length > 0 && { warnings }) };
  }

  const single =
    <Options, Result>(job: Job<Options, Result>) =>
    async (text: unknown, call: Api.CallOptions = {}) =>
      run(job, textOf(text, "text"), checked(job.schema, call, "options"), call.signal);

  const batch = <Options, Result>(job: Job<Options, Result>) =>
    (async (texts: Iterable<unknown>, call: Api.CallOptions = {}) => {
      const options = checked(job.schema, call, "options");
      return runBatch(texts, {
        read: textOf,
        run: (text) => run(job, text, options, call.signal),
        endsBatch: (cause) => call.signal?.aborted || isDisposed || cause instanceof ModelError,
        continueOnError: options.continueOnError,
      });
    }) as Api.Batch<Api.CallOptions, Result>;

  return {
    resolve: single(RESOLVING),
    rewrite: single(REWRITING),
    check: single(CHECKING),
    resolveBatch: batch(RESOLVING),
    rewriteBatch: batch(REWRITING),
    checkBatch: batch(CHECKING),

    dispose() {
      isDisposed = true;
      return engine.dispose();
    },
  };
};

import { mkdirSync, statSync } from "node:fs";
import { dirname, extname } from "node:path";
import type { SourceRange } from "../document/model";
import { reasonOf, writeAtomically } from "../engine/disk";
import { castSheet } from "../features/cast/sheet";
import { DESCRIPTION } from "../features/manuscript/description";
import { chapterAt } from "../features/manuscript/joined";
import { locator } from "../formats/lines";
import type { Markup } from "../text/markup";
import { printCast, type CastTarget, type FilePlace } from "./cast-formats";
import { Destinations } from "./destinations";
import { EXIT, Failure } from "./failure";
import { findInputs, forEachText, isCorpusFormat, type Input, type InputFile } from "./inputs";
import { Predictions, type PredictOptions } from "./predict";
import { uninterrupted } from "./signals";
import type { Terminal } from "./terminal";

export interface CastOptions extends PredictOptions {
  to?: CastTarget;
  out?: string;
  force?: boolean;
}

const BY_ENDING: Record<string, CastTarget> = {
  ".json": "json",
  ".csv": "csv",
  ".md": "markdown",
  ".markdown": "markdown",
};
const USUAL_COLUMNS = 100;

/** Refuses a wrong call before any work is done. */
function checkCall(path: string, files: InputFile[], out: string | undefined, force = false): void {
  if (new Set(files.map((file) => file.chapter?.manuscript ?? file)).size > 1) {
    const advice = `Name one, or list them as chapters in a ${DESCRIPTION}.`;
    throw new Failure(
      `${path} stands for several texts, and a cast is of one. ${advice}`,
      EXIT.usage,
    );
  }
  if (!out) return;
  if (/[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure(`${out} is a folder. Give --out the name of a file.`, EXIT.usage);
  new Destinations(out, "txt", files, force).claim(out, true);
}

function placesIn(inputs: Input[], ranges: SourceRange[]): (range: SourceRange) => FilePlace {
  const locators = inputs.map(({ text }) => locator(text));
  return ({ start }) => {
    const index = chapterAt(ranges, start);
    const { chapter, name } = inputs[index];
    return { file: chapter?.relative ?? name, ...locators[index](start - ranges[index].start) };
  };
}

async function save(out: string, content: string, terminal: Terminal): Promise<void> {
  try {
    await uninterrupted(() => {
      mkdirSync(dirname(out), { recursive: true });
      writeAtomically(out, Buffer.from(content));
    });
  } catch (cause) {
    terminal.fail(`error: Cannot write ${out}: ${reasonOf(cause)}.`);
  }
}

export async function cast(path: string, options: CastOptions, terminal: Terminal): Promise<void> {
  const out = options.out === "-" ? undefined : options.out;
  const target = options.to ?? BY_ENDING[extname(out ?? "").toLowerCase()] ?? "text";
  const files = await findInputs([path], "manuscripts", terminal, options.from);
  checkCall(path, files, out, options.force);
  // Someone who is named once may still speak.
  const predictions = new Predictions({ ...options, singletons: "keep" }, terminal);
  try {
    await forEachText(files, options, terminal, async (inputs, progress) => {
      if (isCorpusFormat(inputs[0].kind))
        throw new Failure("A cast is of prose, and this is a corpus file.");
      const { document, ranges } = await predictions.ofProse(inputs, progress);
      const texts = inputs.map(({ chapter, relative, text, kind, headings }, index) => {
        return {
          name: chapter?.relative ?? relative,
          text,
          markup: kind as Markup,
          range: ranges[index],
          headings,
        };
      });
      const printed = printCast(castSheet(document, texts, placesIn(inputs, ranges)), target, {
        id: inputs[0].chapter?.manuscript.folder ?? inputs[0].name,
        language: document.language,
        isManuscript: inputs[0].chapter !== undefined,
        columns: (!out && terminal.host.stdout.columns) || USUAL_COLUMNS,
      });
      await (out ? save(out, printed, terminal) : terminal.print(printed));
    });
  } finally {
    await predictions.dispose();
  }
}

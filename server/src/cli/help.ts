/** What `--help` says after the options. */
import type { Command } from "commander";

/** The first of each also stands in the program's own help. */
const EXAMPLES: Record<string, [call: string, purpose: string][]> = {
  resolve: [
    ["story.txt", "read a text with its entities marked"],
    ["story.txt --rewrite", "put names in place of pronouns"],
    ["draft.docx --out draft.html", "see a Word file's entities in colour"],
    ["notes/ --to json", "one line of JSON for each file"],
    ["dev.conll --out system.conll", "predict on a corpus's words"],
    ["- --from jsonlines <big.jsonl", "stream: one line in, one line out"],
    ["docs.jsonl --rewrite", "rewrite each line's text for search"],
  ],
  cast: [
    ["story.md", "list the characters, chapter by chapter"],
    ["book/ --out cast.csv", "a manuscript's cast, for a spreadsheet"],
  ],
  convert: [
    ["dev.conll --out dev.conllu", "change the format"],
    ["dev.conllu --out dev.html", "make a page for reading"],
    ["story.txt --to conll", "make a file to annotate"],
    ["dev.conll --to brat --out brat/", "make a brat document of each document"],
  ],
  check: [
    ["corpus/", "find broken brackets and rows"],
    ["story.md", "find slips in names, pronouns and terms"],
    ["docs/ --rules all --strict", "fail on any finding of any rule"],
  ],
  score: [
    ["dev.conll system.conll", "MUC, B3, CEAF, LEA and BLANC"],
    ["gold/ system/", "also a row for each document"],
  ],
  agree: [
    ["ann.conllu ben.conllu", "how far annotators agree"],
    ["ann/ ben/ cem/", "a folder for each annotator"],
  ],
  stats: [["corpus/", "counts, lengths and distances"]],
  model: [
    ["add large", "fetch the large English model, for --model large"],
    ["add large --from roberta/", "make it from weights that are already on disk"],
    ["list", "see what is installed"],
  ],
};

const FOOTER = `
"corefer COMMAND --help" has a command's options and more examples.
Results go to standard output, messages to standard error. NO_COLOR turns colours off.
Exit status: 0 success, 1 problems in the input, 2 a wrong call.`;

const examplesOf = (name: string) =>
  (EXAMPLES[name] ?? []).map(([call, purpose]) => [`corefer ${name} ${call}`, purpose]);

function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([call]) => call.length));
  const lines = rows.map(([call, purpose]) => `  ${call.padEnd(width)}  ${purpose}`);
  return ["", "Examples:", ...lines].join("\n");
}

export function addExamples(program: Command): void {
  for (const command of program.commands) {
    const rows = examplesOf(command.name());
    if (rows.length > 0) command.addHelpText("after", table(rows));
  }
  const firsts = program.commands.flatMap((command) => examplesOf(command.name()).slice(0, 1));
  program.addHelpText("after", `${table(firsts)}\n${FOOTER}`);
}

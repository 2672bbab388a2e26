/** The commands and their options. */
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../../package.json";
import { SURE } from "../document/mentions";
import { ADDED_MODELS, type AddedModel } from "../engine/models";
import { LANGUAGE_CHOICES, SINGLETONS } from "../engine/options";
import { RULE_IDS } from "../features/checks/finding";
import { parseRules, type NamedRules } from "../features/checks/levels";
import { MATCHES, ZEROS } from "../metrics/matching";
import { BLANC_RULES } from "../metrics/scorer";
import { RANKERS, SCHEMES } from "../resolver/request";
import { messageOf } from "../runtime/errors";
import { PROVIDERS } from "../runtime/providers";
import { encodingCalled } from "../text/decode";
import { agree, type AgreeOptions } from "./agree";
import { cast, type CastOptions } from "./cast";
import { CAST_TARGETS } from "./cast-formats";
import { check, type CheckOptions } from "./check";
import { convert, type ConvertOptions } from "./convert";
import { EXIT, Failure, OutputError } from "./failure";
import { addExamples } from "./help";
import { ANNOTATED, FROM, isCorpusFormat } from "./inputs";
import { addModel, listModels, removeModel, type AddModelOptions } from "./model";
import { TARGETS } from "./render";
import { resolve, type ResolveCommandOptions } from "./resolve";
import { score, type ScoreOptions } from "./score";
import { stats, type StatsOptions } from "./stats";
import { Terminal, type Host } from "./terminal";

const INPUTS = "files, folders, or - for standard input";

const choice = (flags: string, description: string, values: readonly string[]) =>
  new Option(flags, description).choices(values);
const from = (values: readonly string[]) =>
  choice("--from <format>", "the input's format, where its name and opening do not tell", values);
const singletons = (byDefault: string) =>
  choice("--singletons <what>", `entities with one mention; by default ${byDefault}`, SINGLETONS);

const rewriting = (flags: string, description: string) =>
  new Option(flags, description).implies({ rewrite: true });

function positive(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number from 1.");
}

function probability(value: string): number {
  if (value.trim() && Number(value) >= 0 && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError("Give a number from 0 to 1.");
}

function encodingName(value: string): string {
  const name = encodingCalled(value);
  if (name) return name;
  throw new InvalidArgumentError(
    "Give a name of the WHATWG Encoding Standard, such as windows-1252, gb18030 or big5.",
  );
}

function ruleList(value: string, earlier: NamedRules = new Map()): NamedRules {
  try {
    return new Map([...earlier, ...parseRules(value.split(","))]);
  } catch (cause) {
    throw new InvalidArgumentError(messageOf(cause));
  }
}

const encoding = () =>
  new Option("--encoding <name>", "that of the inputs, if not UTF-8").argParser(encodingName);

function withModel(command: Command): Command {
  const ranker = "link whole entities, or each mention to one antecedent";
  const advanced = [
    choice("--ranker <ranker>", ranker, RANKERS).default("cluster"),
    choice("--provider <provider>", "where the model runs", PROVIDERS).default("auto"),
    new Option("--threads <count>", "the most threads that the model may use").argParser(positive),
    new Option(
      "--runtime <dir>",
      "a folder with a full onnxruntime-node install, which CUDA needs (Linux x64 only)",
    ),
  ];
  command
    .addOption(
      choice("--language <language>", "the text's language", LANGUAGE_CHOICES).default("auto"),
    )
    .option("--model <model>", "large, or a model folder, instead of the shipped one")
    .option(
      "--no-corrections",
      "ignore the FILE.corefer.json beside a text, and a manuscript's cast",
    );
  for (const option of advanced) command.addOption(option.helpGroup("Advanced options:"));
  return command;
}

function withOutput(command: Command, description: string): Command {
  return command
    .argument("<input...>", INPUTS)
    .addOption(from(Object.keys(FROM)))
    .addOption(encoding())
    .addOption(choice("--to <format>", description, TARGETS))
    .option("--out <path>", "write to this file, or to a file for each input in this folder")
    .option("--force", "let --out overwrite an input, or the files in a folder");
}

function addModelCommands(model: Command, terminal: Terminal): void {
  const name = () => new Argument("<name>", "the model").choices(Object.keys(ADDED_MODELS));
  model
    .command("list")
    .description("list the models, and where they are")
    .action(() => listModels(terminal));
  model
    .command("add")
    .description("download a model's published encoder, and put the model together")
    .addArgument(name())
    .option("--from <dir>", "take the encoder's model.safetensors from here, and download nothing")
    .action((name: AddedModel, options: AddModelOptions) => addModel(name, options, terminal));
  model
    .command("remove")
    .description("delete a model that was added")
    .addArgument(name())
    .action((name: AddedModel) => removeModel(name, terminal));
}

function createProgram(terminal: Terminal): Command {
  const { stdout, stderr } = terminal.host;
  const program = new Command("corefer")
    .description("Find who and what every pronoun refers to; check, convert and score corpora.")
    .version(version)
    .showHelpAfterError("Add --help for the usage.")
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
    })
    .exitOverride();

  withOutput(
    withModel(program.command("resolve")),
    "the output's format; by default text, marked for reading",
  )
    .description("predict the entities of prose or of a corpus file's words")
    .addOption(
      choice(
        "--scheme <scheme>",
        "the annotation rules; by default prose for prose, gum for CoNLL-U, else ontonotes",
        SCHEMES,
      ),
    )
    .addOption(singletons("kept under gum and litbank only"))
    .option(
      "--rewrite",
      "print the text with names in place of third-person pronouns; --to json adds the edits",
    )
    .addOption(rewriting("--descriptions", 'rewrite descriptions too, such as "the company"'))
    .addOption(
      rewriting(
        "--once-per-paragraph",
        "rewrite only where a paragraph has not yet given the name",
      ),
    )
    .option(
      "--min-confidence <p>",
      "with --rewrite, leave pronouns whose link is less probable",
      probability,
      SURE,
    )
    .action((paths: string[], options: ResolveCommandOptions) => resolve(paths, options, terminal));

  withModel(program.command("cast"))
    .description("list a text's characters, with the chapters in which they speak or are mentioned")
    .argument("<input>", "a text, a manuscript's folder, or - for standard input")
    .addOption(from(Object.keys(FROM).filter((format) => !isCorpusFormat(format))))
    .addOption(encoding())
    .addOption(choice("--to <format>", "the output's format; by default text", CAST_TARGETS))
    .option("--out <file>", "write to this file")
    .option("--force", "let --out overwrite an input")
    .action((path: string, options: CastOptions) => cast(path, options, terminal));

  withOutput(program.command("convert"), "the output's format")
    .description("write a file's own annotation in another format, with no model")
    .option("--renumber", "when the format stays, give entities the ids that official tools expect")
    .action((paths: string[], options: ConvertOptions) => convert(paths, options, terminal));

  withModel(program.command("check"))
    .description("list the problems of corpus files, and the slips in prose")
    .argument("<input...>", INPUTS)
    .addOption(from(Object.keys(FROM)))
    .addOption(encoding())
    .option(
      "--rules <list>",
      `run only these rules for prose, each perhaps as ID=SEVERITY: all, ${RULE_IDS.join(", ")}`,
      ruleList,
    )
    .option("--strict", "exit with 1 on any finding, and not only on errors")
    .option("--json", "print one line of JSON for each finding")
    .addOption(new Option("--sarif", "print one SARIF 2.1.0 log").conflicts("json"))
    .action((paths: string[], options: CheckOptions) => check(paths, options, terminal));

  program
    .command("score")
    .description("score a response against a key, by default as the format's official scorer does")
    .argument("<key>", "the gold file or folder")
    .argument("<response>", "the system's file or folder")
    .addOption(choice("--match <match>", "by default head for CorefUD, else exact", MATCHES))
    .addOption(singletons("dropped for CorefUD, else kept"))
    .addOption(choice("--zeros <how>", "how zero mentions are paired; by default dependent", ZEROS))
    .addOption(
      choice(
        "--blanc <scorer>",
        "whose rule holds when the key has only links, or none",
        BLANC_RULES,
      ),
    )
    .option("--overlap", "add the mention overlap ratio")
    .addOption(from(ANNOTATED))
    .addOption(encoding())
    .option("--json", "print one JSON object, with values from 0 to 1")
    .action((key: string, response: string, options: ScoreOptions) =>
      score(key, response, options, terminal),
    );

  program
    .command("agree")
    .description("measure the agreement of annotators: pairwise F1, and Krippendorff's alpha")
    .argument("<input...>", "two or more files or folders, one for each annotator")
    .addOption(singletons("kept"))
    .addOption(from(ANNOTATED))
    .addOption(encoding())
    .option("--json", "print one JSON object")
    .action((paths: string[], options: AgreeOptions) => agree(paths, options, terminal));

  program
    .command("stats")
    .description("count the documents, mentions and entities of corpus files")
    .argument("<input...>", INPUTS)
    .addOption(from(ANNOTATED))
    .addOption(encoding())
    .option("--json", "print one JSON object")
    .action((paths: string[], options: StatsOptions) => stats(paths, options, terminal));

  addModelCommands(program.command("model").description("list, add and remove models"), terminal);

  program
    .command("lsp")
    .description("run the language server, for any editor")
    .option("--stdio", "talk on standard input and output (the only way)")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(async () => (await import("../lsp/server")).startServer());
  addExamples(program);
  return program;
}

/** Gives the exit status. */
export async function run(args: string[], host: Host): Promise<number> {
  const terminal = new Terminal(host);
  try {
    await createProgram(terminal).parseAsync(args, { from: "user" });
    return terminal.exitCode;
  } catch (cause) {
    if (cause instanceof CommanderError) return cause.exitCode === 0 ? EXIT.success : EXIT.usage;
    if (cause instanceof OutputError && cause.isClosedPipe) return terminal.exitCode;
    terminal.say(`error: ${terminal.explain(cause)}`);
    return cause instanceof Failure ? cause.exitCode : EXIT.input;
  } finally {
    terminal.clearProgress();
  }
}

import { ErrorCodes, ResponseError, type ServerCapabilities } from "vscode-languageserver";
import { createConnection } from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { keepHeapSmall } from "../runtime/heap";
import { createContext, type Context, type Handler } from "./context";
import { orRefusal } from "./edits";
import { annotation } from "./handlers/annotation";
import { cast } from "./handlers/cast";
import { checks } from "./handlers/checks";
import { colours } from "./handlers/colours";
import { corpus } from "./handlers/corpus";
import { corpusFolders } from "./handlers/corpus-folders";
import { corrections } from "./handlers/corrections";
import { dialogue } from "./handlers/dialogue";
import { entities } from "./handlers/entities";
import { entityList } from "./handlers/entity-list";
import { maintenance } from "./handlers/maintenance";
import { manuscripts } from "./handlers/manuscripts";
import { models } from "./handlers/models";
import { navigation } from "./handlers/navigation";
import { pronouns } from "./handlers/pronouns";
import { rename } from "./handlers/rename";
import { status } from "./handlers/status";
import { synchronisation } from "./handlers/synchronisation";
import { wordFiles } from "./handlers/word-files";

const HANDLERS: Handler[] = [
  synchronisation,
  status,
  navigation,
  colours,
  entities,
  entityList,
  rename,
  pronouns,
  corrections,
  dialogue,
  cast,
  checks,
  corpus,
  annotation,
  corpusFolders,
  manuscripts,
  wordFiles,
  models,
  maintenance,
];

function register(context: Context): ServerCapabilities {
  const { connection, commands, codeActions } = context;
  const capabilities: ServerCapabilities = {};
  for (const handler of HANDLERS) Object.assign(capabilities, handler(context));
  connection.onExecuteCommand(async ({ command, arguments: args = [] }) => {
    const run = commands.get(command);
    if (!run) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    return (await orRefusal(() => run(...args))) ?? null;
  });
  return {
    ...capabilities,
    codeActionProvider: { codeActionKinds: codeActions.kinds, resolveProvider: true },
    executeCommandProvider: { commands: [...commands.keys()] },
  };
}

/** Serves one editor on standard input and output. The process ends when that input does. */
export function startServer(): void {
  keepHeapSmall();
  const connection = createConnection(process.stdin, process.stdout);
  let context: Context | undefined;
  connection.onInitialize((params) => {
    context = createContext(connection, params);
    return { capabilities: register(context), serverInfo: { name: "corefer", version } };
  });
  connection.onInitialized(() => context?.configuration.pull());
  connection.onShutdown(async () => {
    for (const file of context?.files.all() ?? []) file.close();
    context?.manuscripts.dispose();
    await context?.engine.dispose();
  });
  connection.listen();
}

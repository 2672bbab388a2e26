/** The engine, following the editor's settings and reporting to its connection. */
import { homedir } from "node:os";
import { resolve } from "node:path";
import { Emitter, MessageType, type Connection } from "vscode-languageserver";
import { Engine } from "../engine/engine";
import { defaultCacheFolder } from "../runtime/cache";
import type { Configuration } from "./configuration";
import { showMessage } from "./messages";
import type { Settings } from "./settings";

/** An inference process ends after this long without work. */
const IDLE_MS = 5 * 60_000;
const RESTARTS = /^(?:provider|threads|model|cudaRuntimeFolder|cache\.)/;
const CHANGES_RESULTS = /^(?:language|ranker|scheme)/;

export class ConfiguredEngine extends Engine {
  provider: string | undefined;
  private readonly providerChanged = new Emitter<void>();
  readonly onDidChangeProvider = this.providerChanged.event;
  private readonly changed = new Emitter<void>();
  /** Fires when predictions, done or under way, no longer hold. */
  readonly onDidChange = this.changed.event;
  readonly shownMessages = new Set<string>();

  constructor(
    private readonly connection: Connection,
    configuration: Configuration,
    /** Relative paths in settings start here. */
    private readonly workspaceFolder: string,
  ) {
    super({ distFolder: __dirname, provider: "auto", options: {} });
    this.configure(configuration.current);
    configuration.onDidChange((names) => {
      this.configure(configuration.current);
      if (names.some((name) => RESTARTS.test(name))) this.restart();
      else if (names.some((name) => CHANGES_RESULTS.test(name))) this.changed.fire();
    });
  }

  /** For work that moves a model's files, which Windows refuses while a process has them open. */
  async whileUnloaded(work: () => Promise<void>): Promise<void> {
    await this.dispose();
    try {
      await work();
    } finally {
      this.restart();
    }
  }

  private restart(): void {
    this.shownMessages.clear();
    this.provider = undefined;
    void this.dispose();
    this.changed.fire();
  }

  private configure(settings: Settings): void {
    const { language, ranker, scheme, provider } = settings;
    const { console } = this.connection;
    this.settings = {
      distFolder: __dirname,
      options: { language, ranker, scheme: scheme === "auto" ? undefined : scheme },
      model: this.folder(settings.modelFolder),
      added: settings.model === "default" ? undefined : settings.model,
      provider,
      threads: settings.threads || undefined,
      cacheFolder: settings["cache.enabled"] ? defaultCacheFolder() : undefined,
      cacheLimitMb: settings["cache.sizeMb"],
      runtimeFolder: this.folder(settings.cudaRuntimeFolder),
      idleMs: IDLE_MS,
      onProvider: (running) => {
        if (running === this.provider) return;
        this.provider = running;
        console.info(`The model runs on ${running}.`);
        this.providerChanged.fire();
      },
      // A user who has named no provider need not hear that a GPU is missing.
      onWarning: (message) =>
        provider === "auto" ? console.warn(message) : this.showOnce(MessageType.Warning, message),
      onSlowRuntime: (message) => this.showOnce(MessageType.Warning, message),
      onModelError: (message) => this.showOnce(MessageType.Error, message),
    };
  }

  private folder(setting: string): string | undefined {
    if (!setting.trim()) return undefined;
    return resolve(this.workspaceFolder, setting.trim().replace(/^~(?=$|[\\/])/, homedir()));
  }

  private showOnce(type: MessageType, message: string): void {
    if (!this.shownMessages.has(message)) showMessage(this.connection, type, message);
    this.shownMessages.add(message);
  }
}

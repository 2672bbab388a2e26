import type { Range } from "vscode-languageserver";
import type { OpenFile } from "../../engine/open-file";
import { paintedOf, repaint } from "../../features/colours/file-colours";
import {
  listOf,
  PALETTE_LEGEND,
  semanticTokens,
  STANDARD_LEGEND,
  tokenEdits,
} from "../../features/colours/tokens";
import { ChapterFile } from "../../features/manuscript/chapter-file";
import { chapterTokens } from "../../features/manuscript/colours";
import type { Handler } from "../context";
import { askToRefresh } from "../messages";

const asJson = <T extends { data: Uint32Array }>(result: T) => ({
  ...result,
  data: listOf(result.data),
});

export const colours: Handler = (context) => {
  const { connection, client, configuration, files, manuscripts, isExtension } = context;
  /** What the client holds, against which the next delta is taken. */
  const sent = new WeakMap<OpenFile, { resultId: string; data: Uint32Array }>();
  let results = 0;
  let onLight = false;

  function refresh(): void {
    if (!client.workspace?.semanticTokens?.refreshSupport) return;
    askToRefresh(connection, connection.languages.semanticTokens.refresh());
  }

  function tokens(file: OpenFile | undefined, range?: Range): Uint32Array {
    if (file instanceof ChapterFile) return chapterTokens(file, range, tokens);
    const painted = file && configuration.current["colours.enabled"] && paintedOf(file);
    if (!painted) return new Uint32Array();
    return semanticTokens(painted.view, painted.painting, { range, onLight });
  }

  function full(file: OpenFile | undefined) {
    const result = { resultId: String(++results), data: tokens(file) };
    if (file) sent.set(file, result);
    return result;
  }

  function paint(analysed: OpenFile[]): void {
    const whole = analysed.filter((file) => !(file instanceof ChapterFile));
    const { "colours.speech": bySpeaker, "colours.prose": scope } = configuration.current;
    for (const file of whole) repaint(file, bySpeaker ? "speech" : scope);
    if (whole.length > 0) refresh();
  }

  files.onDidAnalyse((file) => paint([file]));
  manuscripts.onDidAnalyse((manuscript) => paint([manuscript]));
  configuration.onDidChange((names) => {
    if (!names.some((name) => name.startsWith("colours."))) return;
    paint([...files.all(), ...manuscripts.all()]);
  });
  context.viewport.event(({ background }) => {
    if (onLight === (background === "light")) return;
    onLight = !onLight;
    refresh();
  });

  const requests = connection.languages.semanticTokens;
  requests.on(({ textDocument }) => asJson(full(files.get(textDocument.uri))));
  requests.onDelta(({ textDocument, previousResultId }) => {
    const file = files.get(textDocument.uri);
    const before = file && sent.get(file);
    const now = full(file);
    if (before?.resultId !== previousResultId) return asJson(now);
    return { resultId: now.resultId, edits: tokenEdits(before.data, now.data) };
  });
  requests.onRange(({ textDocument, range }) => {
    const file = files.get(textDocument.uri);
    if (file && !isExtension) file.look(file.source.offsetAt(range.start));
    return asJson({ data: tokens(file, range) });
  });

  const legend = isExtension ? PALETTE_LEGEND : STANDARD_LEGEND;
  return { semanticTokensProvider: { legend, full: { delta: true }, range: true } };
};

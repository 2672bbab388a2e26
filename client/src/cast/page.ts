/** The cast sheet's empty page. It may load nothing, and runs only our script. */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ExtensionContext } from "vscode";

export function castPage(extension: ExtensionContext): string {
  const read = (path: string): string => readFileSync(extension.asAbsolutePath(path), "utf8");
  const nonce = randomUUID();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<title>Cast sheet</title>
<style nonce="${nonce}">${read("client/media/cast.css")}</style>
</head>
<body>
<header>
  <h1 id="title">Cast</h1>
  <p id="summary"></p>
  <input id="filter" type="search" placeholder="Filter by name" aria-label="Filter by name">
</header>
<section id="offer" aria-label="Likely duplicates" aria-live="polite" hidden></section>
<p id="outcome" hidden><span id="note" role="status"></span> <button id="undo" type="button">Undo <kbd>U</kbd></button></p>
<main><p id="empty">Reading the text…</p><table role="grid" aria-labelledby="title" hidden></table></main>
<footer>
  <span><i class="mark speaks size2"></i> speaks</span>
  <span><i class="mark size2"></i> only mentioned</span>
  <span id="detail">Arrow keys move, and Enter goes to the text.</span>
</footer>
<script nonce="${nonce}">${read("dist/cast.js")}</script>
</body>
</html>
`;
}

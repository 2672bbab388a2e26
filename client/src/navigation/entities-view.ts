/** The Entities view: the active text's people and things, and each one's mentions. */
import * as vscode from "vscode";
import { EntitiesRequest, MentionsRequest } from "../../../server/src/lsp/protocol/writing";
import type { Feature } from "../core/context";
import { layoutOf } from "../core/documents";
import { setContexts } from "../core/editor";
import { editorInSight } from "../core/editor-in-sight";
import { describe } from "../core/pick-entity";
import type { Row } from "../core/row";
import type { Server } from "../core/server";
import { chapterName, targetCommand } from "../core/target";
import { drawStrip } from "./strip";

interface Section {
  title: string;
  rows: Row[];
}

type RowNode = Row & { id: string };

/** An entity's mentions in one file of a manuscript. */
interface Chapter {
  id: string;
  name: string;
  mentions: RowNode[];
}

type Node = Section | Chapter | RowNode;

const SECTIONS = { person: "People", group: "Groups", thing: "Things" };
/** A row shows few characters, so the mention must come early in it. */
const LEAD = 24;
const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

function entityItem({ entity }: Row): vscode.TreeItem {
  const item = new vscode.TreeItem(entity.name, Collapsed);
  item.iconPath = {
    light: vscode.Uri.parse(drawStrip(entity.strip, "light")),
    dark: vscode.Uri.parse(drawStrip(entity.strip, "dark")),
  };
  item.description = describe(entity);
  item.tooltip = `${entity.name}\nMentions: ${item.description}\nThe bars show where in the text they fall.`;
  item.accessibilityInformation = { label: `${entity.name}, mentions: ${item.description}` };
  item.contextValue = "entity";
  return item;
}

function mentionItem(row: Row): vscode.TreeItem {
  const { before, mention, after, range, sure } = row.mention!;
  const lead = before.length > LEAD ? `…${before.slice(-LEAD).replace(/^\S*/, "")}` : before;
  const start = `${range.start.line + 1}: ${lead}`;
  const item = new vscode.TreeItem({
    label: start + mention + after,
    highlights: [[start.length, start.length + mention.length]],
  });
  item.tooltip = `${before}${mention}${after}${sure ? "" : "\nThis link is doubtful."}`;
  item.iconPath = new vscode.ThemeIcon(sure ? "blank" : "question");
  item.contextValue = "mention";
  item.command = { title: "Go to Mention", command: "corefer.showMention", arguments: [row] };
  return item;
}

function byChapter(parent: string, mentions: RowNode[], manuscript: string): Chapter[] {
  const chapters: Chapter[] = [];
  for (const row of mentions) {
    const name = chapterName(row.mention!.range.uri!, manuscript);
    if (name !== chapters.at(-1)?.name)
      chapters.push({ id: `${parent} /${name}`, name, mentions: [] });
    chapters.at(-1)!.mentions.push(row);
  }
  return chapters;
}

function chapterItem({ id, name, mentions }: Chapter): vscode.TreeItem {
  const [description, iconPath] = [String(mentions.length), vscode.ThemeIcon.File];
  return { id, label: name, description, iconPath, collapsibleState: Collapsed };
}

class EntityTree implements vscode.TreeDataProvider<Node> {
  readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: Server) {}

  getTreeItem(node: Node): vscode.TreeItem {
    if ("rows" in node) return { label: node.title, id: node.title, collapsibleState: Expanded };
    if ("mentions" in node) return chapterItem(node);
    return Object.assign(node.mention ? mentionItem(node) : entityItem(node), { id: node.id });
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (node && "mentions" in node) return node.mentions;
    if (node && "rows" in node) {
      // An id that outlasts edits keeps a row unfolded.
      const seen = new Map<string, number>();
      return node.rows.map((row) => {
        const namesakes = seen.get(row.entity.name) ?? 0;
        seen.set(row.entity.name, namesakes + 1);
        return { ...row, id: `${node.title} ${namesakes} ${row.entity.name}` };
      });
    }
    const document = node?.document ?? editorInSight()?.document;
    if (!document || !this.server.isRunning || !layoutOf(document)) return [];
    const { version } = document;
    const uri = document.uri.toString();
    if (node) {
      const found = await this.server.request(MentionsRequest, { uri, range: node.entity.range });
      const rows = (found?.mentions ?? []).map((mention, i) => ({
        ...node,
        version,
        mention,
        id: `${node.id} #${i}`,
      }));
      const manuscript = this.server.status(document.uri)?.manuscript;
      return manuscript ? byChapter(node.id, rows, manuscript) : rows;
    }
    const { entities } = await this.server.request(EntitiesRequest, { uri });
    const rows = entities.map((entity) => ({ document, version, entity }));
    return Object.entries(SECTIONS)
      .map(([category, title]) => {
        return { title, rows: rows.filter(({ entity }) => entity.category === category) };
      })
      .filter((section) => section.rows.length > 0);
  }
}

export const registerEntitiesView: Feature = (context) => {
  const { extension, server } = context;
  const tree = new EntityTree(server);
  const status = () => {
    const document = editorInSight()?.document;
    return document && server.status(document.uri);
  };
  let shown = status();
  function refresh(): void {
    shown = status();
    setContexts({ isRunning: server.isRunning });
    tree.changed.fire();
  }
  extension.subscriptions.push(
    vscode.window.createTreeView("corefer.entities", {
      treeDataProvider: tree,
      showCollapseAll: true,
    }),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.window.onDidChangeVisibleTextEditors(refresh),
    server.onDidStart(refresh),
    server.onDidChangeStatus(
      () => status() !== shown && status()?.state !== "analysing" && refresh(),
    ),
  );
  targetCommand(context, "showMention", (target) => target.select(target.range));
};

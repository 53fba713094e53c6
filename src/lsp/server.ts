/**
 * `kiln lsp`: the protocol's side of the language server. This is the entry of a bundle of its own, so that the
 * other commands never load it.
 */

import { fileURLToPath, pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Installation } from "../driver/installation.ts";
import { NODE } from "../driver/node-platform.ts";
import { join, resolve } from "../driver/paths.ts";
import { Repositories } from "../driver/repositories.ts";
import { formatSource } from "../format/format.ts";
import { Abandoned, Diagnostics } from "../support/diagnostics.ts";
import { asExcess } from "../support/excess.ts";
import { addTo } from "../support/sets.ts";
import type { Span } from "../support/source.ts";
import { SOURCE_EXTENSION } from "../workspace/sources.ts";
import { completions } from "./completion.ts";
import { codeActions, type Finding, findingsOf } from "./findings.ts";
import { hover } from "./hover.ts";
import { definitions, references } from "./navigation.ts";
import { rangeOf } from "./positions.ts";
import { rename } from "./rename.ts";
import { signatureHelp } from "./signature-help.ts";
import { documentSymbols, projectSymbols } from "./symbols.ts";
import { type Settings, Workspace } from "./workspace.ts";

/** Long enough for edits that have already arrived to be taken together. */
const EDITED_DELAY_MILLISECONDS = 1;
/** The other open files wait for a pause in the typing. */
const OTHERS_DELAY_MILLISECONDS = 300;

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: true,
  documentFormattingProvider: true,
  documentHighlightProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  completionProvider: { triggerCharacters: ["."] },
  signatureHelpProvider: { triggerCharacters: ["(", "[", ","] },
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.SourceFixAll] },
};

/** A text that is not a file on this machine is taken to lie in the current folder. */
function pathOf(uri: string): string {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return resolve(encodeURIComponent(uri) + SOURCE_EXTENSION);
  }
}

function messageOf(thrown: unknown): string {
  const refusal = thrown instanceof Abandoned ? thrown : asExcess(thrown);
  if (refusal) return refusal.problem?.message ?? "this file cannot be checked";
  return `internal error in Kiln: ${thrown instanceof Error ? thrown.message : thrown}`;
}

class Server {
  private readonly documents = new lsp.TextDocuments(TextDocument);
  /** The editor's spelling of each open file's address, by path. */
  private readonly uris = new Map<string, string>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  /** By URI, for the files whose findings are up to date. */
  private readonly findings = new Map<string, Finding[]>();

  constructor(
    private readonly connection: lsp.Connection,
    private readonly workspace: Workspace,
  ) {}

  listen(version: string): void {
    const { connection, documents, workspace } = this;
    let canWatch = false;
    connection.onInitialize(({ workspaceFolders, rootUri, capabilities }) => {
      workspace.folders = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(pathOf);
      canWatch = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
      return { capabilities: CAPABILITIES, serverInfo: { name: "kiln", version } };
    });
    connection.onInitialized(() => {
      const watchers = [
        { globPattern: "**/*.{mojo,mojoc}" },
        { globPattern: "**/{pixi.lock,pixi.toml,pyproject.toml}" },
      ];
      // Without it, changes from outside the editor are noticed at the next edit.
      if (canWatch)
        connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
    });
    documents.onDidChangeContent(({ document }) => {
      this.uris.set(pathOf(document.uri), document.uri);
      workspace.update(pathOf(document.uri), document.getText());
      this.checkAgain(document.uri);
    });
    documents.onDidClose(({ document: { uri } }) => {
      this.uris.delete(pathOf(uri));
      workspace.update(pathOf(uri), undefined);
      this.checkAgain();
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    });
    documents.onDidSave(() => this.checkAgain());
    connection.onDidChangeWatchedFiles(() => this.checkAgain());
    this.answerRequests();
    documents.listen(connection);
    connection.listen();
  }

  private answerRequests(): void {
    const { connection, workspace } = this;
    connection.onHover((params) => {
      const found = this.at(params, hover);
      return found && { range: rangeOf(found.span), contents: { kind: "markdown", value: found.markdown } };
    });
    connection.onDefinition((params) => this.at(params, definitions)?.map(this.locate));
    connection.onReferences((params) => {
      const search = { withDeclaration: params.context.includeDeclaration, inOtherFiles: true };
      return this.at(params, (...place) => references(...place, search))?.map(this.locate);
    });
    connection.onDocumentHighlight((params) => {
      const search = { withDeclaration: true, inOtherFiles: false };
      return this.at(params, (...place) => references(...place, search))?.map((span) => ({ range: rangeOf(span) }));
    });
    connection.onRenameRequest((params) => {
      const spans = this.at(params, (...place) => rename(...place, params.newName));
      if (typeof spans === "string") return new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, spans);
      const changes = new Map<string, lsp.TextEdit[]>();
      for (const { uri, range } of spans?.map(this.locate) ?? [])
        addTo(changes, uri, { range, newText: params.newName });
      return { changes: Object.fromEntries(changes) };
    });
    connection.onDocumentFormatting(({ textDocument }) =>
      this.guarded(() => {
        const file = workspace.read(pathOf(textDocument.uri));
        const newText = file && formatSource(file, new Diagnostics());
        if (file === undefined || newText === undefined || newText === file.text) return [];
        return [{ range: rangeOf({ file, start: 0, end: file.text.length }), newText }];
      }),
    );
    connection.onCompletion((params) => this.at(params, completions));
    connection.onSignatureHelp((params) => this.at(params, signatureHelp));
    connection.onDocumentSymbol(({ textDocument }) =>
      this.guarded(() => documentSymbols(workspace, pathOf(textDocument.uri))),
    );
    connection.onWorkspaceSymbol(({ query }) =>
      this.guarded(() => projectSymbols(workspace, query))?.map(({ path, symbol, container }) => ({
        name: symbol.name,
        kind: symbol.kind,
        containerName: container,
        location: { uri: this.uriOf(path), range: symbol.selectionRange },
      })),
    );
    connection.onCodeAction((params) => {
      const { uri } = params.textDocument;
      return codeActions(this.findings.get(uri) ?? this.publish(uri), params);
    });
  }

  private uriOf(path: string): string {
    return this.uris.get(path) ?? pathToFileURL(path).href;
  }

  private readonly locate = (span: Span): lsp.Location => ({ uri: this.uriOf(span.file.path), range: rangeOf(span) });

  /** A bug of ours costs one answer, and not the session. */
  private guarded<T>(work: () => T, instead?: (message: string) => T): T | undefined {
    try {
      return work();
    } catch (thrown) {
      this.workspace.reset();
      this.connection.console.error((thrown instanceof Error && thrown.stack) || messageOf(thrown));
      return instead?.(messageOf(thrown));
    }
  }

  private at<T>(
    { textDocument: { uri }, position }: lsp.TextDocumentPositionParams,
    answer: (workspace: Workspace, path: string, offset: number) => T,
  ): T | undefined {
    const document = this.documents.get(uri);
    return document && this.guarded(() => answer(this.workspace, pathOf(uri), document.offsetAt(position)));
  }

  /** Any open file may import what has changed. */
  private checkAgain(edited?: string): void {
    this.workspace.filesChanged();
    this.findings.clear();
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.timers.clear();
    for (const uri of this.documents.keys()) {
      const delay = uri === edited ? EDITED_DELAY_MILLISECONDS : OTHERS_DELAY_MILLISECONDS;
      this.timers.set(
        uri,
        setTimeout(() => this.publish(uri), delay),
      );
    }
  }

  private publish(uri: string): Finding[] {
    const document = this.documents.get(uri);
    if (document === undefined) return [];
    clearTimeout(this.timers.get(uri));
    const failure = (message: string): Finding[] => [
      {
        fixes: [],
        diagnostic: lsp.Diagnostic.create(
          lsp.Range.create(0, 0, 0, 0),
          message,
          lsp.DiagnosticSeverity.Error,
          "internal",
          "kiln",
        ),
      },
    ];
    const findings = this.guarded(() => findingsOf(this.workspace, pathOf(uri), this.locate), failure) ?? [];
    this.findings.set(uri, findings);
    const diagnostics = findings.map(({ diagnostic }) => diagnostic);
    void this.connection.sendDiagnostics({ uri, version: document.version, diagnostics });
    return findings;
  }
}

/** Speaks on standard input and output, until the editor ends the process. */
export function serve({ root, version, cache }: Installation, settings: Settings): Promise<never> {
  const importPaths = settings.importPaths.map((folder) => resolve(folder));
  const workspace = new Workspace(
    { platform: NODE, libraryRoot: join(root, "library"), fetch: new Repositories(cache.location).fetch },
    { ...settings, importPaths },
  );
  new Server(lsp.createConnection(process.stdin, process.stdout), workspace).listen(version);
  return new Promise(() => {});
}

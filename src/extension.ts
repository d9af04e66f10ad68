import type * as vscode from 'vscode';
import { registerCluster } from './editor/cluster';
import { CollapsedFiles } from './editor/collapsed-files';
import { registerComparing } from './editor/comparing';
import { CondensedView } from './editor/condensed-view';
import { FileMemory } from './editor/file-memory';
import { registerFilters } from './editor/filters';
import { registerFolding } from './editor/folding';
import { registerHover } from './editor/hover';
import { registerJobExplorer } from './editor/job-explorer';
import { LogOpener } from './editor/log-opener';
import { Logs } from './editor/logs';
import { registerNavigation } from './editor/navigation';
import { registerOpening } from './editor/opening';
import { registerOutline } from './editor/outline';
import { Places } from './editor/places';
import { registerProblems } from './editor/problems';
import { registerRecognition } from './editor/recognition';
import { registerReport } from './editor/report';
import { RevealedLine } from './editor/revealed-line';
import { ScratchDocuments } from './editor/scratch-documents';
import { registerSourceFiles } from './editor/source-files';
import { registerStatusBar } from './editor/status-bar';
import { registerSummaries } from './editor/summaries';
import { registerTimeline } from './editor/timeline-panel';
import { registerVerdictLens } from './editor/verdict';
import { registerViewColours } from './editor/view-colours';
import { ViewDocuments } from './editor/view-documents';
import { registerViewLinks } from './editor/view-links';
import { registerViewRestoring } from './editor/view-restoring';
import { ViewStore } from './editor/view-store';

export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions, extensionUri, globalState } = context;
  const store = new ViewStore(context);
  const logs = new Logs(store.captures);
  const documents = new ViewDocuments(logs);
  const memory = new FileMemory(globalState);
  const collapsed = new CollapsedFiles(logs, memory);
  const revealed = new RevealedLine();
  const condensed = new CondensedView(logs, documents);
  const places = new Places(logs, documents, revealed, new LogOpener(logs, condensed));
  const scratch = new ScratchDocuments();
  const summaries = registerSummaries(logs, collapsed);
  subscriptions.push(
    logs,
    documents,
    condensed,
    scratch,
    collapsed,
    revealed,
    registerStatusBar(logs),
    registerFolding(logs, collapsed),
    summaries,
    registerVerdictLens(logs),
    registerOutline(logs),
    registerHover(places, scratch, summaries),
    registerJobExplorer(logs),
    registerProblems(places),
    registerViewColours(documents),
    registerViewLinks(places, condensed),
    registerNavigation(places, condensed, scratch),
    registerComparing(places, scratch),
    registerSourceFiles(),
    registerFilters(places, condensed),
    registerTimeline(extensionUri, places, condensed),
    registerReport(logs),
    registerOpening(extensionUri, places, condensed),
    registerCluster(logs, condensed),
    registerRecognition(memory),
    registerViewRestoring(logs, store),
  );
  logs.review();
}

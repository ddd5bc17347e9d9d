// All that server/ may import from this layer. Nothing here loads a machine.

export { retryBlocked } from './runtime/blocked.ts';
export { commandSession } from './runtime/command-session.ts';
export { createSession, type NewSession } from './runtime/create-session.ts';
export { withoutFolders } from './runtime/failure.ts';
export { sessionFolders, type AllSessionFolders } from './runtime/folders.ts';
export { markPurged, removeFilesIfPurged } from './runtime/purge.ts';
export { followLive } from './runtime/live/follow-live.ts';
export { followLog } from './runtime/log/follow-log.ts';
export { followPresence } from './runtime/live/follow-presence.ts';
export { following, SlowReaderError } from './runtime/live/following.ts';
export { checkRecord } from './runtime/log/log-chain.ts';
export { entryOf, readLog, readRecord } from './runtime/log/read-record.ts';
export type { Runtime } from './runtime/runtime.ts';
export { UPLOADED_BUNDLE } from './runtime/session-kind.ts';
export { fence, type SessionWriter, writeSession } from './runtime/write-session.ts';

export { BucketError } from './storage/bucket-error.ts';
export { FairQueue, QueueFullError } from './queue/fair-queue.ts';
export { onBehalfOf } from './queue/requester.ts';
export { spendPlanOf } from './sessions/spend-plans.ts';
export { declaredRoles } from './evidence/assemble/declared-roles.ts';
export { originalsOf } from './evidence/bundle/originals.ts';
export { analyzeInTurn, checkInTurn } from './evidence/analyze-in-turn.ts';
export { warningsOf } from './evidence/assemble/warnings.ts';
export { readFindings } from './evidence/bundle/format/read-findings.ts';
export { assertionOf } from './evidence/assertion/assertion-of.ts';
export { timeOnClock } from './evidence/assemble/time/typed-time.ts';
export type { Bundle } from './evidence/bundle/bundle.ts';
export { openBundle } from './evidence/bundle/open-bundle.ts';
export { studyChart } from './evidence/charts/study-chart.ts';
export { cellsBehind } from './evidence/plots/cells-behind.ts';
export { plotOf, viewsOf } from './evidence/plots/plots.ts';
export { LIMITS as READING_LIMITS } from './evidence/read/limits.ts';
export { checkSetUp } from './llm/check-set-up.ts';
export { ModelError } from './llm/model-error.ts';
export type { Models } from './llm/models.ts';
export { environmentSettings, type SettingsSource } from './llm/providers.ts';
export { chooseCap, modelsIn } from './llm/cost/spend-plan.ts';
export { curatedPanels } from './panels/curated.ts';
export { fillPanel, modelChoices, modelId } from './panels/fill-panel.ts';
export type { Afterwards } from './report/afterwards.ts';
export { outputFiles, type OutputFiles } from './report/output-files.ts';
export { renderInThread, renderPagesInThread } from './report/render-in-thread.ts';
export { EXPORT_EXTENSIONS, EXPORT_FORMATS, type ExportFormat } from './report/export-formats.ts';
export { signExport } from './report/signed-export.ts';
export { signingKeyFrom } from './report/signing-key.ts';

export { isArchive } from './evidence/bundle/archives.ts';
export { originalOf, viewFile } from './evidence/view/view-file.ts';
export type {
  GridView,
  RowRange,
  SeriesView,
  TableView,
  ViewChoice,
  ViewedFile,
  Views,
} from './evidence/view/views.ts';
export type { InspectorMessage } from './runtime/inspector/feed.ts';
export { followInspector } from './runtime/inspector/follow-inspector.ts';
export { readStoredState, type StoredState } from './runtime/inspector/stored-state.ts';
export { ANALYST_SEATS } from './panels/analyst-seats.ts';
export { hashOfFile } from './evidence/bundle/format/bundle-files.ts';
export { addPassages, removeAttached } from './sources/documents/library.ts';
export { readDocument } from './sources/documents/read-document.ts';
export { checkBallots } from './runtime/log/ballot-seals.ts';
export { readPeoplesInput, sealBallot } from './runtime/people.ts';
export { alertGroupSchema, planFor, type AlertGroup } from './sources/prometheus/alert-group.ts';
export { queryAlert } from './sources/prometheus/query-alert.ts';
export { rangeOf, type TypedRange } from './sources/prometheus/range.ts';
export type { PrometheusSettings } from './sources/prometheus/request-page.ts';
export { assertAnySamples, runQueries, type QueryFile } from './sources/prometheus/run-queries.ts';
export { environmentSearch, searchAddress } from './sources/search/settings.ts';
export { webSearch } from './sources/search/web-search.ts';
export { FORMAT_LABELS } from './evidence/read/formats/file-formats.ts';
export { DATA_RULE, fenced } from './agent/prompt-text.ts';
export { secretCells } from './llm/masking/context-rules.ts';
export { maskText } from './llm/masking/masker.ts';
export { AssistantEvidence } from './sessions/diagnosis/assistant-evidence.ts';

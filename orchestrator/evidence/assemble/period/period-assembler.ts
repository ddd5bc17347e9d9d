import { InputError } from '../../../../schema/domain/common/input-error.ts';
import {
  type AnalysisSettings,
  marksStretch,
  namesRuns,
} from '../../../../schema/domain/data/analysis-settings.ts';
import type { Stretch } from '../../../../schema/domain/data/clock.ts';
import { unusualStretches } from '../../study/period/unusual-stretches.ts';
import { buildDataset, finishAssembly, startAssembly } from '../assembly-steps.ts';
import type { Assembler } from '../assembly.ts';
import type { Remarks } from '../placement.ts';
import { keptOf } from '../set-aside.ts';
import { mentionsIn } from '../time/mentions.ts';
import type { Layout } from '../triage/triage.ts';
import { around, askedStretch } from './asked-stretch.ts';
import { cutRecording, samplesWithin, uncutRecording } from './cut-recording.ts';
import { leavesNothing, markedStretch } from './marked-stretch.ts';
import { followOnEachOther, isOneRecording, type Recording, recordingOf } from './recording.ts';

const MOST_OTHER_STRETCHES = 4;

/** Puts one recording on one clock, and sets the bad stretch apart from the rest. */
export const periodAssembler: Assembler = {
  isAskedFor: ({ settings, layouts }) =>
    !namesRuns(settings) &&
    (marksStretch(settings) || isOneRecording(layouts) || asksAcrossFiles(layouts, settings)),

  assemble(input) {
    const { settings } = input;
    if (namesRuns(settings)) {
      throw new InputError(
        '--study period looks at one recording, so it has no use for --suspect, --baseline, --exclude or --bad. Leave them out, or choose --study runs.',
      );
    }
    if (settings.after === undefined && settings.until !== undefined)
      throw new InputError('--until needs --after, which starts the bad stretch.');
    const { data, remarks } = startAssembly(input);
    const recording = recordingOf(data, settings, remarks);
    const marked = markedStretch(recording, settings);
    const asked = marked ? null : askedStretch(recording, settings, remarks);
    const given = marked ?? (asked && withItsEpisode(asked, recording, settings));
    const [stretch, ...others] = given ? [given] : offeredStretches(recording, settings);
    if (!stretch) {
      throw new InputError(
        'The recording is too short to look for an unusual stretch in. Mark one with --after, or add good runs.',
      );
    }
    return {
      ...finishAssembly(input, buildDataset(cutRecording(recording, stretch), remarks), remarks),
      suspectChosenBy: marked ? 'user' : asked ? 'question' : 'mostUnusual',
      otherStretches: others.slice(0, MOST_OTHER_STRETCHES),
    };
  },
};

/** Files that could as well be runs are one recording to someone who asks about a time in it. */
function asksAcrossFiles(layouts: readonly Layout[], settings: AnalysisSettings): boolean {
  if (mentionsIn(settings.question ?? '').length === 0 || !followOnEachOther(layouts)) return false;
  const remarks: Remarks = { doubts: [], skipped: new Map() };
  const data = layouts.filter(({ kind }) => kind !== 'notes');
  return askedStretch(recordingOf(data, settings, remarks), settings, remarks) !== null;
}

/**
 * "At 14:30" says nothing of how long, and "it dropped on 12 March" may say only when it began. So the
 * unusual stretch that is under way at a moment is taken, and so is one that starts in a stretch and far outlasts it.
 */
function withItsEpisode(asked: Stretch, recording: Recording, settings: AnalysisSettings): Stretch {
  if (asked.until >= recording.whole.until && asked.from < asked.until) return asked;
  const near = around(asked, recording);
  const met = offeredStretches(recording, settings).filter(
    ({ from, until }) => from <= near.until && until >= near.from,
  );
  if (asked.from === asked.until) return met[0] ?? near;
  const lasting = met.find(
    ({ from, until }) =>
      from >= near.from && from <= asked.until && until - asked.until > asked.until - asked.from,
  );
  return lasting ? { from: asked.from, until: lasting.until } : asked;
}

/** Most unusual first. */
function offeredStretches(recording: Recording, settings: AnalysisSettings): Stretch[] {
  // The remarks are made again when the recording is cut.
  const { dataset } = buildDataset(uncutRecording(recording), { doubts: [], skipped: new Map() });
  return unusualStretches(keptOf(dataset, settings))
    .flatMap((stretch) => samplesWithin(recording, stretch) ?? [])
    .filter((stretch) => !leavesNothing(recording, stretch));
}

import {
  type AnalysisSettings,
  marksStretch,
} from '../../../../schema/domain/data/analysis-settings.ts';

/** Whether the flags pick runs or a stretch, for which the `outcome` study has no use. */
export function namesOthers(settings: AnalysisSettings): boolean {
  const { suspect, baseline, exclude = [] } = settings;
  return marksStretch(settings) || suspect.length + baseline.length + exclude.length > 0;
}

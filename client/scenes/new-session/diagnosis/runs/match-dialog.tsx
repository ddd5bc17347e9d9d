import { useState, type ReactNode } from 'react';
import { SuggestingField } from '../../../../ui/fields.tsx';
import { CorrectionDialog } from '../correction-dialog.tsx';
import type { Draft } from '../draft-state.ts';
import type { Match } from './run-grid-data.ts';

interface MatchDialogProps {
  draft: Draft;
  match: Match;
  runs: readonly string[];
  onClose: () => void;
}

/** Says which run a name means, or confirms a match that is in doubt. */
export function MatchDialog({ match, runs, ...dialog }: MatchDialogProps): ReactNode {
  const { file, where, writtenAs, doubtful } = match;
  const [run, setRun] = useState(match.run);
  const correction = { file, sheet: where, runs: [{ writtenAs, run: run.trim() }] };
  return (
    <CorrectionDialog
      {...dialog}
      title={`“${writtenAs}” in ${file}`}
      correction={doubtful || run !== match.run ? correction : null}
    >
      <SuggestingField
        label="It means the run"
        hint="One of the others, or a new name."
        suggestions={runs}
        required
        value={run}
        onChange={setRun}
      />
    </CorrectionDialog>
  );
}

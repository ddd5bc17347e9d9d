import { useId, useState, type ReactNode } from 'react';
import { TextField } from '../../../../ui/fields.tsx';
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
  const listId = useId();
  const correction = { file, sheet: where, runs: [{ writtenAs, run: run.trim() }] };
  return (
    <CorrectionDialog
      {...dialog}
      title={`“${writtenAs}” in ${file}`}
      correction={doubtful || run !== match.run ? correction : null}
    >
      <TextField
        label="It means the run"
        hint="One of the others, or a new name."
        list={listId}
        autoComplete="off"
        required
        value={run}
        onChange={setRun}
      />
      <datalist id={listId}>
        {runs.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
    </CorrectionDialog>
  );
}

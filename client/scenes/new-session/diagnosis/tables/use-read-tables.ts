import { useCallback, useEffect, useState } from 'react';
import { useQuery, type UseQueryResponse } from 'urql';
import {
  ReadTablesDocument,
  type ReadTablesQuery,
} from '../../../../graphql/generated/operations.ts';
import type { Draft } from '../draft-state.ts';

/** Windows overlap, so that the rows in view always lie in one. */
const WINDOW_STEP = 400;
const WINDOW_ROWS = 500;

export interface TableWindow {
  /** The first of the rows that the tables hold just now. */
  firstRow: number;
  onRange: (firstRowInView: number) => void;
}

/** A file's tables as they are read, with the rows around those in view. */
export function useReadTables(
  draft: Draft,
  file: string,
): [UseQueryResponse<ReadTablesQuery>, TableWindow] {
  const [wanted, setWanted] = useState(1);
  const [firstRow, setFirstRow] = useState(wanted);
  const query = useQuery({
    query: ReadTablesDocument,
    variables: { id: draft.id, file, firstRow, rowCount: WINDOW_ROWS },
  });
  const [{ fetching, operation }, refresh] = query;
  // One at a time, so that a long drag of the scroll bar has the file read only a few times.
  if (!fetching && operation?.variables.firstRow === firstRow && wanted !== firstRow)
    setFirstRow(wanted);

  const corrections = JSON.stringify(draft.diagnosisSetup?.corrections);
  useEffect(() => refresh(), [corrections, refresh]);

  const onRange = useCallback((row: number) => setWanted(row - ((row - 1) % WINDOW_STEP)), []);
  return [query, { firstRow: operation?.variables.firstRow ?? 1, onRange }];
}

import { useState, type ReactNode } from 'react';
import { OriginalGrid } from '../../../../features/grid/original-grid.tsx';
import { PAGE_ROWS } from '../../../../features/grid/pages.ts';
import type { CellPlace } from '../../../../features/grid/virtual-grid.tsx';
import { client } from '../../../../graphql/client.ts';
import {
  WrittenGridsDocument,
  type GridPageFragment,
  type ReadTableFragment,
} from '../../../../graphql/generated/operations.ts';
import { messageOf } from '../../../../graphql/use-action.ts';
import { placeInFile } from './table-corrections.ts';

interface WrittenGridProps {
  id: string;
  file: string;
  table: ReadTableFragment;
  marked: CellPlace | undefined;
}

/** The sheet that a table was read from, scrolled to where the table begins. */
export function WrittenGrid({ id, file, table, marked }: WrittenGridProps): ReactNode {
  const [corner] = useState(() => {
    const [[row], [column]] = [table.rows, table.columns];
    return row && column && placeInFile(table, row, column);
  });

  async function load(firstRow: number): Promise<GridPageFragment> {
    const variables = { id, file, firstRow, rowCount: PAGE_ROWS };
    const { data, error } = await client.query(WrittenGridsDocument, variables, {
      requestPolicy: 'network-only',
    });
    const page = data?.session?.filePreview?.original.find(({ index }) => index === table.grid);
    if (!page) throw new Error(messageOf(error));
    return page;
  }

  return (
    <OriginalGrid
      label="As it is in your file"
      load={load}
      focus={marked ?? corner}
      isMarked={({ row, column }) => row === marked?.row && column === marked.column}
    />
  );
}

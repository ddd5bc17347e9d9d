import { utils, write } from '@e965/xlsx';
import Papa from 'papaparse';
import { batchRecord } from './batch-record.ts';
import { BATCHES, batchName, eventsOf, timestamp } from './campaign.ts';
import { deviationNote } from './deviation-note.ts';
import { offlineRows, onlineRows, type Rows } from './instruments.ts';
import { seededNoise } from './noise.ts';
import { ferment } from './process-model.ts';

const SEED = 20_250_317;

const OPERATOR_NOTES = `Operator notes, spring campaign (synthetic)

Batch 2: some foam on the second night. One shot of antifoam settled it.

Batch 3: the cooling water dropped out overnight and the broth ran warm until the chiller was reset. The culture recovered, and the harvest looked normal.

Batch 6: the cooling water dropped out overnight again and the broth ran warm. This is the likely reason for the poor harvest.

Batch 6: the feed line was weeping at the pump head on day two, so the tubing was swapped. The feed bottle ran low earlier than planned, and the broth smelled of vinegar at harvest.

Batch 8: harvested a little early to free the vessel.
`;

/** Every file of the campaign, by name. */
export async function campaignFiles(): Promise<Map<string, Buffer>> {
  const noise = seededNoise(SEED);
  const files = new Map<string, Buffer>();
  const workbook = utils.book_new();

  for (const batch of BATCHES) {
    const luck = {
      inoculum: 1 + noise(0.04),
      pump: 1 + noise(0.012),
      productivity: 1 + noise(0.035),
    };
    const course = ferment(batch, luck);
    files.set(`${batchName(batch)}_online.csv`, csv(onlineRows(batch, course, noise)));
    const sheet = utils.aoa_to_sheet(offlineRows(batch, course, noise));
    utils.book_append_sheet(workbook, sheet, `Batch ${batch.number}`);
  }

  return files
    .set('offline_samples.xlsx', write(workbook, { type: 'buffer', compression: true }) as Buffer)
    .set('lots.csv', csv(lotRows()))
    .set('events.csv', csv(eventRows()))
    .set('B06_batch_record.pdf', await batchRecord())
    .set('B06_deviation.docx', deviationNote())
    .set('operator_notes.txt', Buffer.from(OPERATOR_NOTES));
}

function lotRows(): Rows {
  return [
    ['Batch', 'Vessel', 'Medium lot', 'Operator'],
    ...BATCHES.map(({ number, vessel, mediumLot, operator }) => [
      number,
      vessel,
      mediumLot,
      operator,
    ]),
  ];
}

function eventRows(): Rows {
  return [
    ['Timestamp', 'Batch', 'Event'],
    ...BATCHES.flatMap((batch) =>
      eventsOf(batch).map(([hour, text]) => [timestamp(batch, hour), batchName(batch), text]),
    ),
  ];
}

function csv(rows: Rows): Buffer {
  return Buffer.from(`${Papa.unparse(rows, { newline: '\n' })}\n`);
}

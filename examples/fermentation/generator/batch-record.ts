import pdfmake from 'pdfmake';
import type { Content } from 'pdfmake';

const HELVETICA = { normal: 'Helvetica', bold: 'Helvetica-Bold' };

const PARTS = [
  ['Part', 'Specified', 'Fitted', 'Checked by'],
  ['Air inlet filter', 'AF-20', 'AF-20', 'operator C'],
  ['Base line tubing', 'T-16', 'T-16', 'operator C'],
  ['Feed line tubing, at set-up', 'T-20', 'T-20', 'operator C'],
  ['Feed line tubing, replacement', 'T-20', 'T-24', 'not checked'],
];

const heading = (text: string): Content => ({
  text,
  bold: true,
  fontSize: 13,
  margin: [0, 18, 0, 6],
});

/** The paper record of the bad batch. It shows that the wrong tubing was fitted. */
export function batchRecord(): Promise<Buffer> {
  pdfmake.addFonts({ Helvetica: HELVETICA });
  pdfmake.setLocalAccessPolicy((path) => Object.values(HELVETICA).includes(path));
  pdfmake.setUrlAccessPolicy(() => false);
  return pdfmake
    .createPdf({
      // A fixed date and no compression give the same bytes on every machine.
      info: { title: 'Batch record B06', creationDate: new Date('2025-04-24T12:00:00Z') },
      compress: false,
      defaultStyle: { font: 'Helvetica', fontSize: 11, lineHeight: 1.25 },
      pageMargins: 64,
      content: [
        { text: 'Batch record B06', bold: true, fontSize: 20 },
        'A synthetic record, made for an example.',
        heading('Parts fitted'),
        { table: { headerRows: 1, widths: ['*', 'auto', 'auto', 'auto'], body: PARTS } },
        heading('Review'),
        'In B06 the feed pump tubing was replaced with T-24, which has a wider bore than the ' +
          'specified T-20, and the feed rate was not calibrated again. The pump stayed at its ' +
          'usual speed until harvest.',
      ],
    })
    .getBuffer();
}

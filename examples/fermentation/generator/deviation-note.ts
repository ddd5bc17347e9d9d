import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;
const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';

const SECTIONS: [heading: string, text: string][] = [
  ['Deviation note for B06', 'A synthetic note, made for an example.'],
  [
    'What was seen',
    'The feed bottle of B06 ran low half a day early. The balance shows a feed rate above the set ' +
      'point from the time when the feed pump tubing was replaced.',
  ],
  [
    'What was done',
    'A second bottle was connected and the batch went on to harvest. The used tubing was kept for ' +
      'inspection.',
  ],
];

/** A Word document of the fewest parts that Word opens. */
export function deviationNote(): Buffer {
  const body = SECTIONS.map(
    ([heading, text]) => paragraph(heading, 'Heading1') + paragraph(text, 'Normal'),
  );
  const parts = {
    '[Content_Types].xml': xml(
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      `<Override PartName="/word/document.xml" ContentType="${WORD_TYPE}.document.main+xml"/>`,
      `<Override PartName="/word/styles.xml" ContentType="${WORD_TYPE}.styles+xml"/>`,
      '</Types>',
    ),
    '_rels/.rels': relationship('officeDocument', 'word/document.xml'),
    'word/_rels/document.xml.rels': relationship('styles', 'styles.xml'),
    'word/document.xml': xml(`<w:document ${WORD}><w:body>`, ...body, '</w:body></w:document>'),
    'word/styles.xml': xml(
      `<w:styles ${WORD}>`,
      '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
      '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/>',
      '<w:pPr><w:spacing w:before="240"/></w:pPr><w:rPr><w:b/></w:rPr></w:style>',
      '</w:styles>',
    ),
  };
  // A zip keeps local time, so a time with no zone gives the same bytes everywhere.
  return Buffer.from(zipSync(parts, { mtime: '2025-04-24T12:00:00' }));
}

function paragraph(text: string, style: string): string {
  return `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
}

function relationship(type: string, target: string): Uint8Array {
  return xml(
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`,
    `<Relationship Id="rId1" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
    '</Relationships>',
  );
}

function xml(...elements: string[]): Uint8Array {
  return strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${elements.join('')}`);
}

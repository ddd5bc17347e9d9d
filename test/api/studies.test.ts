import { gzipSync, strToU8, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { describe, expect, it } from 'vitest';
import { apiForThisFile, createDiagnosis, settled } from '../support/api/api.ts';
import { FURNACE_RUNS, PUMP_RECORDING } from '../support/data/investigations.ts';
import { failingSlice } from '../support/data/slices.ts';

const { local } = await apiForThisFile();

/** A diagnosis that waits in review, or has failed in its analysis. */
async function reviewed(file: string, analysis: object) {
  const { id } = await createDiagnosis(local, {
    question: 'What changed?',
    analysis,
    review: true,
  });
  await local.upload(id, 'data.csv', file);
  await local.mutate(`startSession(id: "${id}")`);
  return { id, state: await settled(local, id) };
}

async function needOf(id: string) {
  return (await local.session(id, 'failure { needs }')).failure.needs;
}

async function change(id: string, mutation: string) {
  await local.mutate(mutation);
  return settled(local, id);
}

async function concludedReport(id: string) {
  expect(await change(id, `resumeSession(id: "${id}")`)).toMatchObject({ status: 'CONCLUDED' });
  const download = (name: string) => local.fetch(`/api/sessions/${id}/${name}`);
  const markdown = await (await download('export.md')).text();
  return {
    json: await (await download('report.json')).json(),
    markdown: markdown.replaceAll(/data:\S+/g, ''),
  };
}

describe('one recording', () => {
  const MARKS = '{ text after until }';

  it('offers its unusual stretches, and takes an offer as it was given', async () => {
    const { id } = await reviewed(PUMP_RECORDING, {});
    const read = async () =>
      (
        await local.session(
          id,
          `analysis { study summary { suspectWasPicked stretch ${MARKS} otherStretches ${MARKS} } }`,
        )
      ).analysis;
    const { study, summary } = await read();
    expect(study).toBe('PERIOD');
    expect(summary.suspectWasPicked).toBe(true);
    expect(summary.stretch.text).toMatch(/^from 13:\d\d to 1[34]:\d\d UTC on 2026-03-17$/);

    const [other] = summary.otherStretches;
    const analysis = `{ after: "${other.after}", until: "${other.until}" }`;
    await change(id, `updateDiagnosis(id: "${id}", input: { analysis: ${analysis} }, start: true)`);
    expect((await read()).summary).toEqual({
      suspectWasPicked: false,
      stretch: other,
      otherStretches: [],
    });
  });

  it('is reported by its own clock, and never as runs', async () => {
    const { id } = await reviewed(PUMP_RECORDING, {
      after: '2026-03-17 13:00',
      until: '2026-03-17 13:59',
    });
    const { json, markdown } = await concludedReport(id);

    expect(json.study).toBe('period');
    expect(markdown).toContain('from 13:00 to 13:59 UTC on 2026-03-17');
  });

  it('is drawn from a zip that no analysis has unpacked', async () => {
    const { id } = await createDiagnosis(local);
    const files = { 'pump.csv': strToU8(PUMP_RECORDING), 'broken.xlsx': strToU8('PK') };
    await local.upload(id, 'export.zip', new Uint8Array(zipSync(files)));
    const { filePreview } = await local.session(
      id,
      'filePreview(name: "export.zip") { series(after: "noon") { problem points { time } } }',
    );
    expect(filePreview.series.points.length).toBeGreaterThan(100);
    expect(filePreview.series.problem).toMatch(/^`after` noon/);
  });

  it('is shown from an archive that no analysis has unpacked', async () => {
    const { id } = await createDiagnosis(local);
    const recording = strToU8(PUMP_RECORDING);
    await local.upload(id, 'a.zip', new Uint8Array(zipSync({ 'May/pump.csv': recording })));
    await local.upload(id, 'b.csv.gz', new Uint8Array(gzipSync(recording)));
    await local.upload(id, 'cut.zip', 'PK');
    const { previewableFiles } = await local.session(id, 'previewableFiles');
    expect(previewableFiles).toEqual(['a.zip/May/pump.csv', 'b.csv.gz/b.csv', 'cut.zip']);

    const preview = async (name: string) =>
      (
        await local.session(
          id,
          `filePreview(name: "${name}") { tables { totalRows } original { hasMore } series { signal } }`,
        )
      ).filePreview;
    for (const name of previewableFiles.slice(0, 2))
      expect(await preview(name)).toEqual({
        tables: [{ totalRows: PUMP_RECORDING.trim().split('\n').length - 1 }],
        original: [{ hasMore: true }],
        series: { signal: expect.any(String) },
      });
    for (const name of ['a.zip/other.csv', 'a.zip/../b.csv.gz', 'cut.zip/pump.csv'])
      expect(await preview(name)).toBeNull();
  });

  it('is refused as runs, with the way out', async () => {
    const { id, state } = await reviewed(PUMP_RECORDING, {
      study: 'RUNS',
      after: '2026-03-17 13:00',
    });
    expect(state.failure).toEqual({
      fault: 'INPUT',
      message: expect.stringContaining('`study` period'),
    });
    expect(await needOf(id)).toBe('SETTING');
  });

  it('asks for its stretch when it has no times by which to find one', async () => {
    const rows = Array.from({ length: 30 }, (_, row) => `${Math.sin(row)},${Math.cos(row)}`);
    const { id } = await reviewed(['flow,level', ...rows].join('\n'), {});
    expect(await needOf(id)).toBe('STRETCH');
  });

  it('says that a log lacks its year', async () => {
    const { id } = await createDiagnosis(local);
    const lines = [1, 2, 3].map((minute) => `Mar 17 13:0${minute}:00 host pump[1]: it has started`);
    await local.upload(id, 'pump.log', lines.join('\n'));
    const read = await local.session(id, 'filePreview(name: "pump.log") { tables { lacksYear } }');
    expect(read.filePreview.tables).toEqual([{ lacksYear: true }]);
  });
});

describe('runs that a column calls bad', () => {
  const BAD = ['F7', 'F8', 'F9', 'F10'];

  it('are the suspects, in groups by what they share', async () => {
    const { id } = await reviewed(FURNACE_RUNS, { study: 'RUNS', bad: ['status=scrap'] });
    const { json, markdown } = await concludedReport(id);

    expect(json.study).toBe('runs');
    expect(json.runs.filter(({ role }) => role === 'suspect')).toEqual(
      BAD.map((name) => ({ name, role: 'suspect' })),
    );
    expect(markdown).toContain('F7, F8, F9 and F10');
  });

  it('are no series in which to mark a stretch', async () => {
    const { id } = await reviewed(FURNACE_RUNS, { bad: ['status=scrap'] });
    const drawn = await local.session(id, 'filePreview(name: "data.csv") { series { signal } }');
    expect(drawn.filePreview.series).toBeNull();
  });
});

describe('an outcome that is overruled', () => {
  const overrule = (id: string, changes: string) =>
    local.mutate(
      `overruleDiagnosis(id: "${id}", ${changes}, reason: "The meter drifts.")`,
      '... on Session { id }',
    );
  const DISCLOSED = 'disclosures { subject change author reason }';

  it('is analysed again, says what changed, and discloses every change with its author', async () => {
    const { id } = await reviewed(FURNACE_RUNS, { suspect: ['F7'], exclude: ['F8', 'F9', 'F10'] });
    await change(
      id,
      `correctReading(id: "${id}", corrections: [{ file: "data.csv", cell: "E3", value: "210" }])`,
    );
    const first = await concludedReport(id);
    const author = (await local.get('{ viewer { user { name } } }')).user.name;
    const cell = { subject: 'data.csv, cell E3', change: 'Set to “210”', author, reason: null };
    const leftOut = { subject: 'Runs left out', change: 'F8, F9 and F10', author, reason: null };
    expect(first.json.disclosures).toEqual([leftOut, cell]);
    expect(first.markdown).toContain(`| data.csv, cell E3 | Set to “210” | ${author} |`);

    const sessions = async () =>
      (await local.get('{ sessions(first: 50) { nodes { id } } }')).nodes.length;
    const count = await sessions();
    const circle =
      '{ signal: "fuel", upstreamOf: ["shell"] }, { signal: "shell", upstreamOf: ["fuel"] }';
    expect((await overrule(id, 'analysis: { suspect: ["F7"] }')).message).toContain(
      'Change something',
    );
    expect((await overrule(id, `corrections: [${circle}]`)).message).toContain('in a circle');
    expect(await sessions()).toBe(count);

    const next = await overrule(
      id,
      `analysis: { suspect: ["F10"], exclude: ["F7", "F8", "F9"] }, takeBack: [0],
       corrections: [{ signal: "status", setAside: true }, { signal: "draught (Pa)", role: INPUT, upstreamOf: ["status"] }]`,
    );
    expect(await settled(local, next.id)).toMatchObject({ status: 'CONCLUDED' });
    const rerun = await local.session(
      next.id,
      `${DISCLOSED} analysis { signals { name } } changes { summary leadingChanged leadingBefore leadingAfter }`,
    );
    expect(rerun.analysis.signals).not.toContainEqual({ name: 'status' });
    expect(rerun.changes).toEqual({
      summary: expect.stringMatching(/^The leading cause has changed. Before: .*fuel/i),
      leadingChanged: true,
      leadingBefore: expect.stringMatching(/fuel/i),
      leadingAfter: expect.stringMatching(/draught/i),
    });
    const exported = async (format: string) =>
      Buffer.from(
        await (await local.fetch(`/api/sessions/${next.id}/export.${format}`)).arrayBuffer(),
      );
    expect(String(await exported('md'))).toMatch(
      /What changed\s+The leading cause has changed.*\| Gone \|/s,
    );
    const form = await mammoth.extractRawText({ buffer: await exported('8d.docx') });
    expect(form.value).toContain(rerun.changes.summary);
    expect(form.value).toContain('No model took part');
    expect(rerun.disclosures).toEqual(
      [
        ['The suspects', 'F10'],
        ['Runs left out', 'F7, F8 and F9'],
        ['The signal status', 'Set aside'],
        ['The signal draught (Pa)', 'Its role is input; it is upstream of status'],
      ].map(([subject, text]) => ({ subject, change: text, author, reason: 'The meter drifts.' })),
    );
    expect((await local.session(id, DISCLOSED)).disclosures).toEqual([leftOut, cell]);
  });
});

describe('a table of slices', () => {
  it('asks for its target, draws it before a stretch is marked, and reports the slices', async () => {
    const { id, state } = await reviewed(failingSlice['requests.csv'], {});
    expect(state.failure.message).toContain('A segment study needs `target`');
    expect(await needOf(id)).toBe('TOTAL');
    const { filePreview } = await local.session(
      id,
      'filePreview(name: "data.csv") { series(signal: "errors / requests", summed: true) { points { value } } }',
    );
    const drawn = filePreview.series.points.map(({ value }) => value);
    expect([drawn.length, drawn[0], drawn.at(-1)]).toEqual([30, 1, 3]);

    const analysis = '{ target: "errors / requests" }';
    await change(id, `updateDiagnosis(id: "${id}", input: { analysis: ${analysis} }, start: true)`);
    const found = await local.session(
      id,
      `analysis { study segments { where { dimension value } share change }
        chart(signal: "region") { ... on SlicesChart { slices { name points { value } } rest { points { value } } } } }`,
    );
    const where = [
      { dimension: 'region', value: 'asia' },
      { dimension: 'version', value: '1.10' },
    ];
    expect(found.analysis).toMatchObject({
      study: 'SEGMENT',
      segments: [{ where, share: 1, change: 'RATE' }],
    });
    const { slices, rest } = found.analysis.chart;
    expect([slices[0], rest].map(({ points }) => points.at(-1).value)).toEqual([25, 1]);

    const { json, markdown } = await concludedReport(id);
    expect(json.segments).toMatchObject([{ where: { region: 'asia', version: '1.10' } }]);
    expect(json.hypotheses[0].strength).toBe('strong');
    expect(markdown).toContain('| region “asia” and version “1.10” | Its own rate rose | 100% |');
  });
});

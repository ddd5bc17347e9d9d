import type { CustomTableLayout, Style } from 'pdfmake';
import type { Tone } from '../document.ts';

/** In points. */
export const PAGE_MARGIN = 48;
export const TEXT_WIDTH = 595 - 2 * PAGE_MARGIN;

/** In pixels; a chart is scaled to the width of the text. */
export const CHART_SIZE = { width: 760, height: 260 };

export const INK = { text: '#1d232c', quiet: '#58606d', rule: '#dcdad4', link: '#1f5493' };

export const TONES: Record<Tone, { ink: string; fill: string }> = {
  alert: { ink: '#b5341c', fill: '#f9ebe8' },
  caution: { ink: '#96620a', fill: '#f7f0e3' },
  calm: { ink: '#1c7050', fill: '#e8f2ee' },
};

export const PDF_STYLES: Record<string, Style> = {
  title: { font: 'Serif', bold: true, fontSize: 17, lineHeight: 1.05, marginBottom: 10 },
  section: { font: 'Serif', bold: true, fontSize: 14, margin: [0, 18, 0, 4] },
  subsection: { bold: true, fontSize: 11, margin: [0, 14, 0, 3] },
  label: {
    bold: true,
    fontSize: 7.5,
    color: INK.quiet,
    characterSpacing: 0.5,
    margin: [0, 8, 0, 2],
  },
  large: { font: 'Serif', bold: true, fontSize: 13, lineHeight: 1.1 },
  small: { fontSize: 7.5, color: INK.quiet },
  code: { font: 'Mono', fontSize: 7.5, margin: [0, 2, 0, 4] },
};

export const RULED: CustomTableLayout = {
  hLineWidth: (line) => (line === 0 ? 0 : 0.5),
  vLineWidth: () => 0,
  hLineColor: () => INK.rule,
  paddingLeft: () => 0,
  paddingRight: () => CELL_GAP,
  paddingTop: () => 3,
};

export const CELL_GAP = 8;

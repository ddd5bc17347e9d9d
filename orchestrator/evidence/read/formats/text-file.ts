import { closeSync, openSync, readSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { detect } from 'jschardet';
import { InputError } from '../../../../schema/domain/common/input-error.ts';
import type { SourceFile } from '../grid.ts';
import { assertWithin } from '../limits.ts';

export interface TextFile extends SourceFile {
  encoding: string;
  /** The first lines, with Unix line ends. */
  head: string;
}

const CHUNK_BYTES = 256 * 1024;
const HEAD_CHUNKS = 2;
const SHARE_OF_CONTROL_CODES = 0.02;
/** Offered more, the library takes "°C" and "Größe" for Japanese or Chinese. */
const DETECTED = [
  'ascii',
  'utf-8',
  'utf-8-sig',
  'utf-16',
  'utf-16-le',
  'utf-16-be',
  'windows-1252',
];
/** A lone sign of a unit, as in °C or m³, is as Windows-1252 has it. Anything else beyond ASCII may not be. */
const FOREIGN_TEXT = /(?:\P{ASCII}{2}|[^\p{ASCII}°µ²³±])[^\s,;"]{0,12}/u;
const LONGEST_WORD = 20;
const LOST_TEXT = /\uFFFD[^\s,;"]{0,12}/;

export function openText(file: SourceFile, encoding = detectEncoding(file.path)): TextFile {
  const chunks = textChunks({ ...file, encoding }).take(HEAD_CHUNKS);
  const head = withUnixLineEnds(chunks.toArray().join(''));
  if (head.trim() === '' && file.bytes <= CHUNK_BYTES * HEAD_CHUNKS)
    throw new InputError(`${file.name} is empty.`);
  return { ...file, encoding, head };
}

function detectEncoding(path: string): string {
  const [start = Buffer.alloc(0)] = byteChunks(path);
  // The library names none for text with many control codes, such as a log in colour.
  const name = detect(start, { detectEncodings: DETECTED }).encoding?.toLowerCase() ?? 'utf-8';
  // What follows a plain start is likelier UTF-8, and unlike Windows-1252 that shows when it is wrong.
  if (name === 'ascii') return 'utf-8';
  // TextDecoder spells these otherwise, and takes the order of bytes from the name alone.
  if (name === 'utf-16') return start[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return name.replace('-sig', '').replace(/-(?=[lb]e$)/, '');
}

/** Says how a file that is not Unicode was read, since text in another script would come out garbled. */
export function encodingDoubt({ encoding, head }: TextFile): string | undefined {
  const isGuess = encoding === 'windows-1252';
  // In UTF-8, each cell of a table's body gets a warning of its own for a character that does not fit.
  const found = isGuess ? FOREIGN_TEXT.exec(head) : LOST_TEXT.exec(head.split('\n', 1)[0] ?? '');
  if (!found) return undefined;
  const [start = ''] = /[A-Za-z]*$/.exec(head.slice(0, found.index).slice(-LONGEST_WORD)) ?? [];
  const how = isGuess
    ? 'It is not UTF-8, and was read as Windows-1252'
    : `It was read as ${encoding.toUpperCase()}`;
  return `${how}, which gives "${start}${found[0]}". If that is garbled, set \`encoding\` to another, such as windows-1251 or shift_jis, or save the file as UTF-8.`;
}

export function isBinary({ head }: TextFile): boolean {
  // A log may be full of colour codes.
  const controlCodes = stripVTControlCharacters(head).match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controlCodes > Math.max(head.length * SHARE_OF_CONTROL_CODES, 4);
}

/** All of the text, with Unix line ends. */
export function wholeText(file: TextFile): string {
  assertWithin('documentBytes', file.bytes, file.name);
  return withUnixLineEnds([...textChunks(file)].join(''));
}

export function* textChunks(
  file: Pick<TextFile, 'path' | 'encoding'>,
  chunkBytes?: number,
): Generator<string> {
  const decoder = new TextDecoder(file.encoding);
  for (const bytes of byteChunks(file.path, chunkBytes))
    yield decoder.decode(bytes, { stream: true });
  yield decoder.decode();
}

export function withUnixLineEnds(text: string): string {
  return text.includes('\r') ? text.replaceAll(/\r\r\n|\r\n?/g, '\n') : text;
}

/** Each chunk is overwritten by the next. */
function* byteChunks(path: string, chunkBytes = CHUNK_BYTES): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(chunkBytes);
  const descriptor = openSync(path, 'r');
  try {
    for (;;) {
      const length = readSync(descriptor, buffer);
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

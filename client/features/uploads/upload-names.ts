import { isClutter } from '../../../schema/domain/clutter.ts';

/**
 * The files worth sending, each under its relative path. As on the command line, one folder that
 * holds them all is left out of their names.
 */
export function withUploadNames<Picked extends { path: string }>(
  picked: readonly Picked[],
): { name: string; file: Picked }[] {
  const all = picked.map((file) => ({ file, parts: file.path.replace(/^\.?\//, '').split('/') }));
  const top = all[0]?.parts[0];
  const isOneFolder = all.every(({ parts }) => parts.length > 1 && parts[0] === top);
  return all
    .map(({ file, parts }) => ({ file, parts: isOneFolder ? parts.slice(1) : parts }))
    .filter(({ parts }) => !parts.some(isClutter))
    .map(({ file, parts }) => ({ file, name: parts.join('/') }));
}

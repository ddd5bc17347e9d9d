const PIXELS_PER_CHARACTER = 7.5;
const PADDING_PX = 24;
const NARROWEST_PX = 64;
const WIDEST_PX = 320;

/** A width in pixels for each column, to fit these rows. */
export function columnWidths(rows: readonly (readonly string[])[]): number[] {
  const count = Math.max(0, ...rows.map((cells) => cells.length));
  return Array.from({ length: count }, (_, index) => {
    const longest = Math.max(...rows.map((cells) => cells[index]?.length ?? 0));
    const width = Math.ceil(longest * PIXELS_PER_CHARACTER) + PADDING_PX;
    return Math.min(Math.max(width, NARROWEST_PX), WIDEST_PX);
  });
}

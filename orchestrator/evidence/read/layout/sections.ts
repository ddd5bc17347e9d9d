import type { Layout } from './find-tables.ts';
import { isComment } from './row-looks.ts';

/**
 * Where lines such as "Batch 1" and "Batch 2" part the rows under one header, makes a table of
 * each part, with that line as its title.
 */
export function splitSections(layout: Layout): Layout[] {
  const { survey, body, remarks } = layout;
  const titles = remarks.filter(
    (row) => survey.filled(row).length === 1 && !isComment(survey, row),
  );
  const [first = Infinity] = titles;
  if (titles.length < 2 || first > (body[0] ?? -1)) return [layout];

  const sections = titles.map((title, at): Layout => {
    const isInside = (row: number): boolean => row > title && row < (titles[at + 1] ?? Infinity);
    return {
      ...layout,
      titleRow: title,
      body: body.filter(isInside),
      remarks: remarks.filter(isInside),
    };
  });
  return sections.filter((section) => section.body.length > 0);
}

/**
 * Text on one line, without the control codes and direction overrides that could make a page show
 * something other than what it holds.
 */
export function printable(text: string): string {
  return printableLines(text).replaceAll(/[\t\n\u2028\u2029]+/g, ' ');
}

export function printableLines(text: string): string {
  return text.toWellFormed().replaceAll(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '');
}

/** A user's words in quotation marks, on one line, with their own marks made plain. */
export function quoted(words: string): string {
  return `“${words.replaceAll(/[“”"]/g, "'").replaceAll(/\s+/g, ' ').trim()}”`;
}

/** A run as a sentence names it. A bare number would read as a quantity. */
export function runCalled(name: string): string {
  return /^[\d.]+$/.test(name) ? `run ${name}` : name;
}

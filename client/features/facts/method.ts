/** The sentences of a fact's method, less those that only repeat what is shown beside it. */
export function methodBeyond(method: string, shown: { label: string; runs: string }): string {
  const repeats = [`Worked out as: ${shown.label}.`, `It reads ${shown.runs}.`];
  return repeats.reduce((rest, sentence) => rest.replace(sentence, ''), method).trim();
}

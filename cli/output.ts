/** Results go to stdout, so that a script can read them whatever else is said. */
export function printResult(text: string): void {
  process.stdout.write(`${withoutControlCodes(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printNote(text: string): void {
  process.stderr.write(`${withoutControlCodes(text)}\n`);
}

/** Text from files and models must not be able to steer the terminal. */
export function withoutControlCodes(text: string): string {
  return text.replaceAll(/[^\P{Cc}\n\t]/gu, '');
}

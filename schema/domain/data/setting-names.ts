/** The settings of an analysis that are both a flag of the command line and a field of the API. */
const FLAG = /(?<![\w-])--(study|suspect|bad|baseline|exclude|target|after|until)(?![\w-])/g;

export function namesASetting(message: string): boolean {
  return message.search(FLAG) !== -1;
}

/** Analysis words its messages for the command line. This names the API's fields in place of flags. */
export function withFieldNames(message: string): string {
  return message.replaceAll(FLAG, '`$1`');
}

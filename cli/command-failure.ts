/** A command that did not succeed, through neither bad input nor a bug: exit 1, with no stack trace. */
export class CommandFailure extends Error {
  override readonly name = 'CommandFailure';
}

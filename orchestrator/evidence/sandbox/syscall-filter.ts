import { constants } from 'node:os';

interface Architecture {
  auditId: number;
  clone: number;
  /** fork and vfork where they exist, then socket, memfd_create, shmget and msgget. */
  barred: readonly number[];
}

const ARCHITECTURES: Partial<Record<NodeJS.Architecture, Architecture>> = {
  x64: { auditId: 0xc000003e, clone: 56, barred: [57, 58, 41, 319, 29, 68] },
  arm64: { auditId: 0xc00000b7, clone: 220, barred: [198, 279, 194, 186] },
};

/** From here up are io_uring, clone3 and other new calls, all of which have older equivalents. */
const FIRST_NEW_CALL = 424;
const CLONE_THREAD = 0x10000;

// Classic BPF: the offsets in `struct seccomp_data`, the opcodes, and the verdicts.
const FIELD = { call: 0, architecture: 4, firstArgument: 16 };
const OP = { load: 0x20, equals: 0x15, atLeast: 0x35, hasBit: 0x45, verdict: 0x06 };
const ALLOW = 0x7fff0000;
const FAIL_WITH = 0x00050000;
const INSTRUCTION_BYTES = 8;

type Instruction = readonly [
  op: number,
  operand: number,
  skipIfTrue?: number,
  skipIfFalse?: number,
];

const verdict = (action: number): Instruction => [OP.verdict, action];
const when = (op: number, operand: number, action: number): Instruction[] => [
  [op, operand, 0, 1],
  verdict(action),
];
const unless = (op: number, operand: number, action: number): Instruction[] => [
  [op, operand, 1, 0],
  verdict(action),
];

/**
 * A seccomp program that allows threads, but no new process and no shared memory. The limit on
 * memory binds each process's own pages, so either would be a way around it. Null on a processor
 * whose calls are not listed here.
 */
export function syscallFilter(): Uint8Array | null {
  const architecture = ARCHITECTURES[process.arch];
  if (!architecture) return null;

  const deny = FAIL_WITH | constants.errno.EPERM;
  return assemble([
    [OP.load, FIELD.architecture],
    ...unless(OP.equals, architecture.auditId, deny),
    [OP.load, FIELD.call],
    ...when(OP.atLeast, FIRST_NEW_CALL, FAIL_WITH | constants.errno.ENOSYS),
    ...architecture.barred.flatMap((call) => when(OP.equals, call, deny)),
    ...unless(OP.equals, architecture.clone, ALLOW),
    [OP.load, FIELD.firstArgument],
    ...when(OP.hasBit, CLONE_THREAD, ALLOW),
    verdict(deny),
  ]);
}

function assemble(program: readonly Instruction[]): Uint8Array {
  return Buffer.concat(
    program.map(([op, operand, skipIfTrue = 0, skipIfFalse = 0]) => {
      const bytes = Buffer.alloc(INSTRUCTION_BYTES);
      bytes.writeUInt16LE(op, 0);
      bytes.writeUInt8(skipIfTrue, 2);
      bytes.writeUInt8(skipIfFalse, 3);
      bytes.writeUInt32LE(operand, 4);
      return bytes;
    }),
  );
}

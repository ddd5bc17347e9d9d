import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { getOperationAST, GraphQLError, OperationTypeNode } from 'graphql';
import type { ExecutionArgs, ExecutionResult, FormattedExecutionResult } from 'graphql';
import type { Plugin, YogaInitialContext } from 'graphql-yoga';
import { Receipt } from '../../schema/db/server-records.ts';
import type { Context, PendingReceipt } from '../context.ts';
import { decrypt, encrypt, hashToken, keyFor } from '../secrets.ts';
import { maskError } from './mask-error.ts';

/** How long a repeat waits for the reply of the request that it overtook. */
const WAIT = { times: 20, intervalMs: 100 };

type Operation = Context & Pick<YogaInitialContext, 'params'>;

/**
 * Answers a repeated mutation with the reply to the first. `transact` writes the receipt along with
 * the change, so a mutation that was refused or rolled back leaves none and may be tried again.
 */
export function useIdempotency(): Plugin<Operation> {
  return {
    onExecute({ args, context, extendContext, executeFn, setExecuteFn }) {
      const { document, operationName } = args as ExecutionArgs;
      if (getOperationAST(document, operationName)?.operation !== OperationTypeNode.MUTATION)
        return;
      const receipt = receiptFor(context);
      if (!receipt) return;

      extendContext({ receipt });
      setExecuteFn(async (executionArgs) => {
        const earlier = await earlierReply(context, receipt);
        if (earlier) return earlier;

        const result = (await executeFn(executionArgs)) as ExecutionResult;
        if (!receipt.written) return (await earlierReply(context, receipt)) ?? result;
        return keepReply(context, receipt, result);
      });
    },
  };
}

function receiptFor({ viewer, caller, params, secret }: Operation): PendingReceipt | null {
  const given: unknown = params.extensions?.['idempotencyKey'] ?? caller.idempotencyKey;
  if (!viewer || !given) return null;

  const name = hashToken(JSON.stringify([viewer.user.id, viewer.credential.id, given]));
  // A reply may hold a new token. It can be read again only with the client's key, which is not stored.
  const key = keyFor(secret, `receipt ${name}`);
  const request = JSON.stringify([params.query, params.operationName, params.variables]);
  const fingerprint = createHmac('sha256', key).update(request).digest('hex');
  return { id: hashToken(name), key, fingerprint, written: false };
}

async function keepReply(
  { em, runtime }: Context,
  { id, key }: PendingReceipt,
  { data, errors }: ExecutionResult,
): Promise<ExecutionResult> {
  const reply = { data, errors: errors?.map((error) => maskError(error, runtime.logger)) };
  await em.nativeUpdate(
    Receipt,
    { id },
    { encryptedReply: await encrypt(JSON.stringify(reply), key) },
  );
  return reply;
}

async function earlierReply(
  { em }: Context,
  pending: PendingReceipt,
): Promise<ExecutionResult | null> {
  for (let waited = 0; waited < WAIT.times; waited += 1) {
    const receipt = await em.findOne(Receipt, pending.id, { disableIdentityMap: true });
    if (!receipt) return null;
    if (receipt.fingerprint !== pending.fingerprint)
      return failure(
        'IDEMPOTENCY_KEY_REUSED',
        'This idempotency key was used for another request.',
      );

    const reply = receipt.encryptedReply && (await decrypt(receipt.encryptedReply, pending.key));
    if (reply) {
      const { data, errors } = JSON.parse(reply) as FormattedExecutionResult;
      return {
        data,
        errors: errors?.map(({ message, ...rest }) => new GraphQLError(message, rest)),
      };
    }
    await sleep(WAIT.intervalMs);
  }
  return failure(
    'ALREADY_DONE',
    'This mutation was done, but its reply was lost. Query for the result.',
  );
}

function failure(code: string, message: string): ExecutionResult {
  return { errors: [new GraphQLError(message, { extensions: { code } })] };
}

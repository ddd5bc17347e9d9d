import { createYoga, type YogaServerInstance } from 'graphql-yoga';
import type { Context } from '../context.ts';
import type { Instance } from '../instance.ts';
import { useIdempotency } from './idempotency.ts';
import { maskError } from './mask-error.ts';
import { useQueryLimits } from './query-limits.ts';
import { schema } from './schema.ts';
import { useSharedFrames } from './shared-frames.ts';

export const GRAPHQL_PATH = '/graphql';

export type Yoga = YogaServerInstance<Context, object>;

export function createApi({ runtime, limits }: Instance): Yoga {
  return createYoga<Context>({
    schema,
    graphqlEndpoint: GRAPHQL_PATH,
    plugins: [useQueryLimits(limits), useIdempotency(), useSharedFrames()],
    maskedErrors: { maskError: (error) => maskError(error, runtime.logger) },
    maxRequestBodySize: limits.bodyBytes,
    // Yoga's own log would hold variables, and so passwords and keys.
    logging: false,
    cors: false,
    multipart: false,
    landingPage: false,
    graphiql: false,
  });
}

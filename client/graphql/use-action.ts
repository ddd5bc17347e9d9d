import { useState } from 'react';
import { useMutation, type AnyVariables, type CombinedError, type TypedDocumentNode } from 'urql';

interface Refusal {
  __typename: `${string}Error`;
  message: string;
}

type Success<Result> = Exclude<Result, Refusal>;

export interface ActionData {
  result: { __typename: string };
}

interface Action<Variables, Result> {
  /** Null when it was refused or failed. `error` then says why. */
  run: (variables: Variables) => Promise<Success<Result> | null>;
  pending: boolean;
  error: string | null;
}

/** A mutation whose field is aliased `result`, and selects `__typename` and `...Refusal`. */
export function useAction<Data extends ActionData, Variables extends AnyVariables>(
  document: TypedDocumentNode<Data, Variables>,
): Action<Variables, Data['result']> {
  const [{ fetching }, mutate] = useMutation(document);
  const [error, setError] = useState<string | null>(null);

  async function run(variables: Variables): Promise<Success<Data['result']> | null> {
    setError(null);
    const { data, error: failure } = await mutate(variables);
    if (data && !isRefusal(data.result)) return data.result as Success<Data['result']>;
    setError(data && isRefusal(data.result) ? data.result.message : messageOf(failure));
    return null;
  }
  return { run, pending: fetching, error };
}

function isRefusal(result: { __typename: string }): result is Refusal {
  return result.__typename.endsWith('Error');
}

export function messageOf(error: CombinedError | undefined): string {
  return error?.graphQLErrors[0]?.message ?? 'The server did not answer as it should. Try again.';
}

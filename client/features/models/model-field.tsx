import type { ComponentProps, ReactNode } from 'react';
import { useQuery } from 'urql';
import { ProviderChecksDocument } from '../../graphql/generated/operations.ts';
import { SuggestingField, type TextField } from '../../ui/fields.tsx';

/** The models that the providers list, as `provider:model`. Undefined until they have answered. */
export function useAvailableModels(): string[] | undefined {
  const [{ data }] = useQuery({ query: ProviderChecksDocument, requestPolicy: 'cache-first' });
  return data?.providers.flatMap(({ id, check }) => check.models.map((model) => `${id}:${model}`));
}

/** Suggests the available models, and takes any other name too. */
export function ModelField(props: ComponentProps<typeof TextField>): ReactNode {
  return <SuggestingField suggestions={useAvailableModels() ?? []} {...props} />;
}

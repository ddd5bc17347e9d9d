import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { SEARCH_PROVIDER_NAMES } from '../../features/models/provider-names.ts';
import { useViewer } from '../../features/viewer/viewer.ts';
import {
  ForgetWebSearchDocument,
  SetWebSearchDocument,
  WebSearchSettingsDocument,
  type SearchProvider,
  type WebSearchStateFragment,
} from '../../graphql/generated/operations.ts';
import { useAction } from '../../graphql/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card, Row, Section, Stack } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Badge, Notice } from '../../ui/tone.tsx';
import { useFields } from '../../ui/use-fields.ts';

const PROVIDERS = Object.entries(SEARCH_PROVIDER_NAMES).map(([value, label]) => ({
  value: value as SearchProvider,
  label,
}));

export function WebSearch(): ReactNode {
  const query = useQuery({ query: WebSearchSettingsDocument });
  return (
    <Section
      title="Web search"
      description="It lets the seats of a decision look things up, and cite what they find. Their queries go to this service."
    >
      <Loaded query={query}>{({ webSearch }) => <SearchService search={webSearch} />}</Loaded>
    </Section>
  );
}

function SearchService({ search }: { search: WebSearchStateFragment }): ReactNode {
  const { ownsInstance } = useViewer().user;
  const [isEditing, setEditing] = useState(false);
  const forget = useAction(ForgetWebSearchDocument);
  const { provider, problem, saved } = search;
  return (
    <Card>
      <Stack gap={2}>
        <Row spread>
          <Row>
            <h3>{provider ? SEARCH_PROVIDER_NAMES[provider] : 'No search service'}</h3>
            {provider && !problem && <Badge tone="good">Set up</Badge>}
          </Row>
          {ownsInstance && (
            <Row>
              {saved && (
                <ConfirmButton
                  verb="Forget"
                  object="the search service"
                  action={forget}
                  variables={{}}
                >
                  The saved key and address are deleted, and the server’s environment decides again.
                </ConfirmButton>
              )}
              <Button onClick={() => setEditing(true)}>Set up web search</Button>
            </Row>
          )}
        </Row>
        <Notice tone="bad">{problem}</Notice>
      </Stack>
      {isEditing && <SearchDialog search={search} onClose={() => setEditing(false)} />}
    </Card>
  );
}

function SearchDialog({
  search,
  onClose,
}: {
  search: WebSearchStateFragment;
  onClose: () => void;
}): ReactNode {
  const [{ provider, apiKey, baseUrl }, field] = useFields({
    provider: search.provider ?? 'SEARXNG',
    apiKey: '',
    baseUrl: search.baseUrl ?? '',
  });
  const save = useAction(SetWebSearchDocument);
  const isSelfHosted = provider === 'SEARXNG';
  return (
    <FormDialog
      title="Web search"
      submit="Save"
      action={save}
      onSubmit={() => save.run(isSelfHosted ? { provider, baseUrl } : { provider, apiKey })}
      onClose={onClose}
    >
      <Select label="Service" options={PROVIDERS} {...field('provider')} />
      {isSelfHosted ? (
        <TextField
          label="Address"
          type="url"
          required
          hint="Of your SearXNG server, which must allow JSON."
          {...field('baseUrl')}
        />
      ) : (
        <TextField
          label="API key"
          type="password"
          autoComplete="off"
          required
          hint="Stored encrypted, and never shown again."
          {...field('apiKey')}
        />
      )}
    </FormDialog>
  );
}

import { Wallet } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { formatUsd } from '../../../schema/domain/spend.ts';
import { SpendingTable } from '../../features/models/spending-table.tsx';
import { useTeam } from '../../features/viewer/viewer.ts';
import {
  SetTeamLimitsDocument,
  TeamSpendingDocument,
  type TeamLimitsFragment,
} from '../../graphql/generated/operations.ts';
import { useAction } from '../../graphql/use-action.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { FormDialog, type Closable } from '../../ui/dialog.tsx';
import { Checkbox, Select, TextField, type Option } from '../../ui/fields.tsx';
import { Row, Section } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { Badge } from '../../ui/tone.tsx';
import { useFields } from '../../ui/use-fields.ts';

const MONTHS_SHOWN = 12;
const monthName = new Intl.DateTimeFormat(undefined, {
  month: 'long',
  year: 'numeric',
  timeZone: 'UTC',
});

export function Spending(): ReactNode {
  const [months] = useState(latestMonths);
  const [month, setMonth] = useState(months[0]?.value ?? '');
  const query = useQuery({ query: TeamSpendingDocument, variables: { id: useTeam().id, month } });

  return (
    <Loaded query={query}>
      {({ team }) =>
        team && (
          <>
            <Section
              title="Spent on models"
              description={team.spending.total.text}
              actions={
                <Select
                  label="Month"
                  hideLabel
                  options={months}
                  value={month}
                  onChange={setMonth}
                />
              }
            >
              {team.spending.lines.length > 0 ? (
                <SpendingTable spending={team.spending} />
              ) : (
                <Empty icon={<Wallet />} title="No model was called in this month" />
              )}
            </Section>
            <Limits limits={team} />
          </>
        )
      }
    </Loaded>
  );
}

function latestMonths(): Option<string>[] {
  const now = new Date();
  return Array.from({ length: MONTHS_SHOWN }, (_, back) => {
    const first = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back));
    return {
      value: first.toISOString().slice(0, 'yyyy-mm'.length),
      label: monthName.format(first),
    };
  });
}

function Limits({ limits }: { limits: TeamLimitsFragment }): ReactNode {
  const { monthlyBudgetUsd, localModelsOnly, webSearchAllowed } = limits;
  return (
    <Section
      title="The team’s limits"
      actions={
        useTeam().viewerCan.own && (
          <DialogButton dialog={(close) => <LimitsDialog limits={limits} onClose={close} />}>
            Change the limits
          </DialogButton>
        )
      }
    >
      <Row>
        <Badge>
          {monthlyBudgetUsd === null
            ? 'No monthly budget'
            : `${formatUsd(monthlyBudgetUsd)} a month`}
        </Badge>
        <Badge>{localModelsOnly ? 'Local models only' : 'Any model'}</Badge>
        <Badge>{webSearchAllowed ? 'Web search allowed' : 'No web search'}</Badge>
      </Row>
    </Section>
  );
}

function LimitsDialog({ limits, onClose }: Closable & { limits: TeamLimitsFragment }): ReactNode {
  const { id, localModelsOnly, webSearchAllowed, monthlyBudgetUsd } = limits;
  const [{ budget, ...switches }, field] = useFields({
    localModelsOnly,
    webSearchAllowed,
    budget: String(monthlyBudgetUsd ?? ''),
  });
  const save = useAction(SetTeamLimitsDocument);
  const submit = (): Promise<object | null> =>
    save.run({ id, limits: { ...switches, monthlyBudgetUsd: budget ? Number(budget) : null } });

  return (
    <FormDialog
      title="The team’s limits"
      submit="Save"
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Monthly budget, in US dollars"
        type="number"
        min={0}
        step="any"
        hint="Leave it empty for none."
        {...field('budget')}
      />
      <Checkbox
        label="Local models only"
        hint="The team’s data goes to no model outside the server’s own network."
        {...field('localModelsOnly')}
      />
      <Checkbox
        label="Allow web search"
        hint="A seat’s queries go to the search service."
        {...field('webSearchAllowed')}
      />
    </FormDialog>
  );
}

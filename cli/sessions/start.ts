import { listed } from '../../schema/domain/wording.ts';
import type { ApiClient } from '../api/client.ts';
import type { Progress } from '../progress.ts';
import { command } from './session-state.ts';

export interface Upload {
  /** `bundle` takes the files of a finished bundle, in place of the user's own. */
  part: 'files' | 'bundle';
  files: readonly { path: string; name: string }[];
}

interface Outlook {
  cap: { text: string };
  estimate: { expected: { text: string }; recipients: { host: string; models: string[] }[] };
}

const OUTLOOK = /* GraphQL */ `
  query Outlook($id: ID!) {
    session(id: $id) {
      cap {
        text
      }
      estimate {
        expected {
          text
        }
        recipients {
          host
          models
        }
      }
    }
  }
`;

/** Uploads a draft's files, says what it should cost and who will get the data, and starts it. */
export async function start(
  api: ApiClient,
  id: string,
  { part, files }: Upload,
  progress: Progress,
): Promise<void> {
  for (const { path, name } of files) {
    progress.status(`Uploading ${name}`);
    await api.upload(`/api/sessions/${id}/${part}?name=${encodeURIComponent(name)}`, path);
  }

  const { cap, estimate } = (await api.query<{ session: Outlook }>(OUTLOOK, { id })).session;
  if (estimate.recipients.length > 0) {
    const recipients = estimate.recipients.map(({ host, models }) => `${host} (${listed(models)})`);
    progress.step(`Your data goes to ${listed(recipients)}.`);
    progress.step(`Expected cost: ${estimate.expected.text}. Cap: ${cap.text}.`);
  }
  await command(api, id, 'start');
}

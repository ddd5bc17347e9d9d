import { command } from '../../../cli/sessions/session-state.ts';
import { workUntilDeath } from './dying-worker.ts';

const [deaths, input] = process.argv.slice(2) as [string, string];

await workUntilDeath({
  kind: 'decision',
  deaths,
  amid: ['commit', 'vote.casting'],
  async begin(api) {
    const id = await api.mutateSession('$input: DecisionInput!', 'createDecision(input: $input)', {
      input: JSON.parse(input),
    });
    await command(api, id, 'start');
    return id;
  },
  async whileWaiting(api, id, state) {
    if (state === 'lastInput')
      await api.mutateSession('$id: ID!', 'intervene(id: $id, seatId: "treasurer", text: "Why?")', {
        id,
      });
    if (state === 'vote.open')
      await api.mutateSession('$id: ID!', 'castVote(id: $id, option: "O1")', { id });
  },
});

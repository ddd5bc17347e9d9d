import { takeJob } from '../child/take-job.ts';
import { textsAt } from '../read/texts-at.ts';

await takeJob(async (job: Parameters<typeof textsAt>, onProgress) => {
  const [, name] = job;
  onProgress(`Reading ${name}`);
  return JSON.stringify(await textsAt(...job));
});

import { workerData } from 'node:worker_threads';
import { type SamplesJob, writeSamples } from './write-samples.ts';

await writeSamples(workerData as SamplesJob);

import { type AnalysisRequest, buildBundle } from './bundle/build-bundle.ts';
import type { Bundle } from './bundle/bundle.ts';
import { openBundle } from './bundle/open-bundle.ts';
import { publishBundle } from './bundle/publish.ts';

/** Files to bundle, in this process. Where the files come from other people, use `analyzeInChild`. */
export async function analyze(request: AnalysisRequest): Promise<Bundle> {
  await publishBundle(request.out, (out) => buildBundle({ ...request, out }));
  return openBundle(request.out);
}

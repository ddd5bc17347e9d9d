import { useEffect, useState, type ReactNode } from 'react';
import { Dialog, type Closable } from '../../../ui/dialog.tsx';
import { Expander } from '../../../ui/expander.tsx';
import { Labelled } from '../../../ui/list.tsx';
import { Loading } from '../../../ui/states.tsx';
import { Notice } from '../../../ui/tone.tsx';
import { Verbatim } from '../../../ui/verbatim.tsx';
import { traceSteps, type TraceStep } from './trace-steps.ts';

/** All that passed between a seat and its model in one turn. */
export function TraceSheet({
  url,
  ...dialog
}: Closable & { title: string; url: string }): ReactNode {
  const [steps, setSteps] = useState<TraceStep[]>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    fetchSteps(url).then(setSteps, () => setError('The trace could not be read.'));
  }, [url]);

  return (
    <Dialog shape="sheet" {...dialog}>
      <Notice tone="bad">{error}</Notice>
      {!steps && !error && <Loading />}
      {steps?.map((step, index) => (
        <Step key={index} {...step} />
      ))}
      <small>
        <a href={url} download>
          Download it as JSON lines
        </a>
      </small>
    </Dialog>
  );
}

async function fetchSteps(url: string): Promise<TraceStep[]> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return traceSteps(await response.text());
}

function Step({ title, text, isPrompt, isFault }: TraceStep): ReactNode {
  if (isPrompt)
    return (
      <Expander summary={title}>
        <Verbatim>{text}</Verbatim>
      </Expander>
    );
  return (
    <Labelled label={title}>
      {isFault ? <Notice tone="warn">{text}</Notice> : <Verbatim>{text}</Verbatim>}
    </Labelled>
  );
}

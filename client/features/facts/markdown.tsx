import { createContext, use, type ReactNode } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { PieceView } from './marks.tsx';
import type { Piece } from './pieces.ts';
import { markPlaceholders, webAddress, withPlaceholders } from './placeholders.ts';

const PiecesContext = createContext<readonly Piece[]>([]);

// With one tilde enough, "~5 to ~7" would be struck out.
const REMARK_PLUGINS: Options['remarkPlugins'] = [[remarkGfm, { singleTilde: false }]];
const REHYPE_PLUGINS: Options['rehypePlugins'] = [() => markPlaceholders];

function Marked({ value }: { value?: unknown }): ReactNode {
  return <PieceView piece={use(PiecesContext)[Number(value)] ?? ''} />;
}

function WebLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

/** A model's headings are no part of the page's outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

const COMPONENTS: Components = {
  data: Marked,
  a: WebLink,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((name) => [name, Heading])),
};

/** A model's Markdown. Images and HTML stay text, and a link leads only to the web. */
export default function Markdown({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  return (
    <PiecesContext value={pieces}>
      <ReactMarkdown
        remarkPlugins={REMARK_PLUGINS}
        rehypePlugins={REHYPE_PLUGINS}
        components={COMPONENTS}
        urlTransform={(url) => webAddress(url, pieces)}
      >
        {withPlaceholders(pieces)}
      </ReactMarkdown>
    </PiecesContext>
  );
}

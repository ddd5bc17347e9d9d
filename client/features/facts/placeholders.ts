import type { Piece } from './pieces.ts';

// A marked piece passes through Markdown as its index between two private-use characters.

const EDGES = /[\uE000\uE001]/g;
const PLACEHOLDER = /\uE000(\d+)\uE001/;
const PLACEHOLDER_IN_URL = /%EE%80%80(\d+)%EE%80%81/g;

/** As much of a syntax tree of HTML as is needed here. */
export interface TreeNode {
  type: string;
  value?: string;
  tagName?: string;
  properties?: Record<string, unknown>;
  children?: TreeNode[];
}

export function withPlaceholders(pieces: readonly Piece[]): string {
  return pieces
    .map((piece, index) =>
      typeof piece === 'string' ? piece.replaceAll(EDGES, '') : `\uE000${index}\uE001`,
    )
    .join('');
}

/** Turns each placeholder into `<data value="index">`, and each image into its description. */
export function markPlaceholders(node: TreeNode): void {
  node.children &&= node.children.flatMap((child) => {
    if (child.tagName === 'img')
      return splitAtPlaceholders(`[image: ${String(child.properties?.alt)}]`);
    if (child.type === 'text' || child.type === 'raw')
      return splitAtPlaceholders(child.value ?? '');
    markPlaceholders(child);
    return child;
  });
}

function splitAtPlaceholders(text: string): TreeNode[] {
  return text
    .split(PLACEHOLDER)
    .map((value, at) =>
      at % 2 === 0
        ? { type: 'text', value }
        : { type: 'element', tagName: 'data', properties: { value }, children: [] },
    );
}

/** The address as it was written, or nothing when it is not on the web. */
export function webAddress(url: string, pieces: readonly Piece[]): string | undefined {
  const written = url.replaceAll(PLACEHOLDER_IN_URL, (_, index: string) => {
    const piece = pieces[Number(index)];
    return typeof piece === 'object' ? piece.text : '';
  });
  return /^https?:\/\//i.test(written) ? written : undefined;
}

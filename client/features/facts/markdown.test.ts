import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import Markdown from './markdown.tsx';
import type { Piece } from './pieces.ts';

// It brings the API client, which needs a browser.
vi.mock('./prefetch.ts', () => ({}));

const html = (...pieces: Piece[]) => renderToStaticMarkup(createElement(Markdown, { pieces }));

test('HTML, images and links that are not to the web stay text', () => {
  const page = html(
    '<script>alert(1)</script>\n\n![a plot](https://example.com/a.png) [go](javascript:alert(1)) [in](/settings)',
  );
  expect(page).not.toMatch(/<(script|img|a|link)\b/);
  expect(page).toContain('&lt;script&gt;');
  expect(page).toContain('[image: a plot] go in');
});

test('a tilde means "about"', () => {
  expect(html('~5 to ~7 and 2~3~4')).not.toContain('<del>');
});

test('a marked figure keeps its place inside Markdown', () => {
  expect(html('**about ', { kind: 'own', text: '12%' }, '**')).toMatch(
    /<strong>about <span[^>]*data-kind="own".*12%.*<\/strong>/,
  );
});

test('a figure inside an address is put back', () => {
  expect(html('[it](https://example.com/', { kind: 'own', text: '2024' }, ')')).toContain(
    'href="https://example.com/2024"',
  );
});

test('a text cannot forge a mark', () => {
  expect(html('\uE0001\uE001', { kind: 'own', text: '5' }).match(/data-kind/g)).toHaveLength(1);
});

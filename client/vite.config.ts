import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { buildSchema, isAbstractType } from 'graphql';
import { defineConfig } from 'vite';

const schema = buildSchema(
  readFileSync(new URL('../schema/schema.graphql', import.meta.url), 'utf8'),
);
const possibleTypes = Object.values(schema.getTypeMap())
  .filter(isAbstractType)
  .map((type) => [type.name, schema.getPossibleTypes(type).map(({ name }) => name)] as const);

export default defineConfig({
  plugins: [react()],
  define: { POSSIBLE_TYPES: Object.fromEntries(possibleTypes) },
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    // The page's policy allows no font or script from a data: URL.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // The chart library is large, and loads only when a chart is shown.
    chunkSizeWarningLimit: 1000,
  },
});

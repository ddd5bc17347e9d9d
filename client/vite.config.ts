import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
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

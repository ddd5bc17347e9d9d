import * as fc from 'fast-check';

// A fixed seed makes a property that fails on one machine fail on all of them.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1) });

const TESTS = '\\.test\\.tsx?$';

/** Forbids the product's code under `from` to import anything under `to`. */
function rule(name, from, to, except) {
  return {
    name,
    severity: 'error',
    from: { path: from, pathNot: TESTS },
    to: { path: to, ...(except && { pathNot: except }) },
  };
}

module.exports = {
  forbidden: [
    rule('schema-is-the-base', '^(schema|migrations)/', '^(orchestrator|server|cli|client)/'),
    rule('orchestrator-knows-no-transport', '^orchestrator/', '^(server|cli|client)/'),
    rule('server-knows-no-caller', '^server/', '^(cli|client)/'),
    rule('server-uses-the-front-door', '^server/', '^orchestrator/', '^orchestrator/index\\.ts$'),
    rule('cli-knows-no-client', '^cli/', '^client/'),
    rule(
      'client-uses-the-domain-only',
      '^client/',
      '^(schema|migrations|orchestrator|server|cli)/',
      '^schema/domain/',
    ),
    rule(
      'domain-is-pure',
      '^schema/domain/',
      '.',
      '^schema/domain/|^node_modules/(zod|vega-lite)/',
    ),
    rule(
      'no-test-code-in-the-product',
      '^(schema|migrations|orchestrator|server|cli|client)/',
      '^(test|bench)/',
    ),
    {
      name: 'server-runs-no-machine',
      severity: 'error',
      from: { path: '^server/', pathNot: TESTS },
      to: { path: '^orchestrator/.*machine\\.ts$', reachable: true },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'imports-resolve',
      severity: 'error',
      from: { pathNot: '^bin/' },
      to: { couldNotResolve: true },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      mainFields: ['main', 'types', 'typings'],
      conditionNames: ['import', 'node', 'types', 'default'],
    },
  },
};

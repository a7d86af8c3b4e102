import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { Comparison, GIVEN, resolve, TAKEN } from './schemas.js';
import { TypeSchemas } from './type-schemas.js';

const declarationsOf = (file) => file.replace(/\.js$/, '.d.ts');

/** For each module of a package: what it exports at run time, and the types of its values and of its type names. */
export async function describeExports({ root, modules: files }) {
  const program = ts.createProgram(Object.values(files).map(declarationsOf), {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2024.d.ts'],
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
  });
  const checker = program.getTypeChecker();
  const schemas = new TypeSchemas(program);
  const modules = {};
  for (const [name, file] of Object.entries(files)) {
    const loaded = Object.entries(await import(pathToFileURL(file).href));
    const runtime = Object.fromEntries(loaded.map(([key, value]) => [key, typeof value]));
    const [values, types] = [{}, {}];
    const source = program.getSourceFile(declarationsOf(file));
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(source))) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (symbol.flags & ts.SymbolFlags.Value)
        values[exported.name] = schemas.of(checker.getTypeOfSymbol(symbol));
      if (symbol.flags & ts.SymbolFlags.Type)
        types[exported.name] = schemas.of(checker.getDeclaredTypeOfSymbol(symbol));
    }
    modules[name] = { runtime, values, types };
  }
  return JSON.parse(JSON.stringify({ modules, definitions: schemas.definitions }));
}

/** The schemas that a package gives to a program, and those that it takes from one. */
function rolesIn(description) {
  const met = { [GIVEN]: new Set(), [TAKEN]: new Set() };
  function visit(reference, role) {
    const schema = resolve(reference, description);
    if (met[role].has(schema)) return;
    met[role].add(schema);
    const {
      anyOf = [],
      of = [],
      properties = {},
      items = [],
      additionalProperties = [],
      calls = [],
    } = schema;
    for (const part of [anyOf, of, Object.values(properties), items, additionalProperties].flat())
      visit(part, role);
    for (const { takes, gives } of calls) {
      visit(takes, role === GIVEN ? TAKEN : GIVEN);
      visit(gives, role);
    }
  }
  for (const { values } of Object.values(description.modules))
    for (const value of Object.values(values)) visit(value, GIVEN);
  return met;
}

/** What a program written against the old exports would miss in the new. */
export function* exportLosses(old, current) {
  const roles = rolesIn(old);
  // A program gets a View or a State from the package and hands it back, so those may gain fields.
  const comparison = new Comparison(old, current, (schema) => roles[GIVEN].has(schema));
  const isOnlyTaken = (schema) => roles[TAKEN].has(schema) && !roles[GIVEN].has(schema);
  for (const [name, was] of Object.entries(old.modules)) {
    const now = current.modules[name] ?? { runtime: {}, values: {}, types: {} };
    for (const [key, kind] of Object.entries(was.runtime)) {
      if (now.runtime[key] !== kind) yield `${name} exports no ${kind} ${key}`;
    }
    for (const group of ['values', 'types']) {
      for (const [key, schema] of Object.entries(was[group])) {
        const role = group === 'types' && isOnlyTaken(resolve(schema, old)) ? TAKEN : GIVEN;
        yield* comparison.losses(schema, now[group][key], role, `${name} ${key}`);
      }
    }
  }
}

import ts from 'typescript';

const { TypeFlags, ObjectFlags, SymbolFlags, ModifierFlags } = ts;

const PRIMITIVES = [
  [TypeFlags.StringLike, 'string'],
  [TypeFlags.NumberLike, 'number'],
  [TypeFlags.BigIntLike, 'bigint'],
  [TypeFlags.ESSymbolLike, 'symbol'],
  [TypeFlags.Null, 'null'],
  [TypeFlags.VoidLike, 'undefined'],
  [TypeFlags.NonPrimitive, 'object'],
];

const isHidden = (declaration) =>
  declaration !== undefined &&
  ((ts.getCombinedModifierFlags(declaration) & ModifierFlags.NonPublicAccessibilityModifier) !== 0 ||
    ts.isPrivateIdentifierClassElementDeclaration(declaration));

/**
 * Writes TypeScript's types as JSON Schema, by structure and never by name, so that one comparison serves both them
 * and OpenAPI. Two keywords are added: `calls` lists signatures, and `of` the arguments of a type such as Promise.
 */
export class TypeSchemas {
  /** What each `$ref` points to. */
  definitions = [];
  #numbers = new Map();

  constructor(program) {
    this.program = program;
    this.checker = program.getTypeChecker();
  }

  of(type) {
    const { checker } = this;
    if (type.flags & TypeFlags.Never) return { anyOf: [] };
    if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return {};
    if (type.flags & TypeFlags.BooleanLiteral) return { enum: [type === checker.getTrueType()] };
    if (type.isStringLiteral() || type.isNumberLiteral()) return { enum: [type.value] };
    const [, primitive] = PRIMITIVES.find(([flags]) => type.flags & flags) ?? [];
    if (primitive !== undefined) return { type: primitive };
    if (type.flags & TypeFlags.Instantiable)
      return this.of(checker.getBaseConstraintOfType(type) ?? checker.getUnknownType());
    if (!this.#numbers.has(type)) {
      // The number is taken first, because a type may hold itself.
      const number = this.definitions.push(null) - 1;
      this.#numbers.set(type, number);
      this.definitions[number] = this.#compound(type);
    }
    return { $ref: `#/definitions/${this.#numbers.get(type)}` };
  }

  #compound(type) {
    const { checker } = this;
    if (type.isUnion()) return this.#union(type.types);
    if (checker.isArrayType(type) || checker.isTupleType(type))
      return { type: 'array', items: this.#union(checker.getTypeArguments(type)) };
    const generic = type.target ?? type;
    if (generic.objectFlags & ObjectFlags.ClassOrInterface && this.#isForeign(type.symbol)) {
      const given = generic.typeParameters?.map((_, index) => checker.getTypeArguments(type)[index]);
      return { type: type.symbol.name, of: given?.map((each) => this.of(each)) };
    }
    // What a class inherits from Error is not the package's to keep.
    const isInherited = (member) => type.symbol?.flags & SymbolFlags.Class && this.#isForeign(member);
    const members = checker
      .getPropertiesOfType(type)
      .filter((member) => !isHidden(member.valueDeclaration) && !isInherited(member));
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    const calls = signatures.filter(({ declaration }) => !isHidden(declaration));
    const indexed = type.getStringIndexType();
    return {
      type: 'object',
      ...this.#fields(
        members.map((member) => [member.name, member, (member.flags & SymbolFlags.Optional) !== 0]),
      ),
      additionalProperties: indexed && this.of(indexed),
      calls: calls.length > 0 ? calls.map((signature) => this.#call(signature)) : undefined,
    };
  }

  #union(types) {
    const schemas = types.map((each) => this.of(each));
    const literals = schemas.flatMap((schema) => schema.enum ?? []);
    const others = schemas.filter((schema) => schema.enum === undefined);
    return { anyOf: literals.length > 0 ? [{ enum: literals }, ...others] : others };
  }

  #call(signature) {
    const parameters = signature.parameters.map((parameter, index) => {
      const declaration = parameter.valueDeclaration;
      const optional = this.checker.isOptionalParameter(declaration) || ts.isRestParameter(declaration);
      return [`argument${index + 1}`, parameter, optional];
    });
    return {
      takes: { type: 'object', ...this.#fields(parameters) },
      gives: this.of(signature.getReturnType()),
    };
  }

  #fields(fields) {
    return {
      properties: Object.fromEntries(
        fields.map(([name, symbol]) => [name, this.of(this.checker.getTypeOfSymbol(symbol))]),
      ),
      required: fields.filter(([, , optional]) => !optional).map(([name]) => name),
    };
  }

  #isForeign({ declarations: [declaration] = [] }) {
    const file = declaration?.getSourceFile();
    if (file === undefined) return false;
    return (
      this.program.isSourceFileDefaultLibrary(file) || this.program.isSourceFileFromExternalLibrary(file)
    );
  }
}

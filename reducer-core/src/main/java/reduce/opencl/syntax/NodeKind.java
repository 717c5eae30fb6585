package reduce.opencl.syntax;

/** What a {@link Node} is. Each comment lists the node's children. */
public enum NodeKind {
  /** Declarations. */
  FILE,
  /** An optional declared name, then declarations. Also {@code extern "C" {}}. */
  NAMESPACE,
  /** An optional template head, specifiers, declarators. */
  DECLARATION,
  /** An optional template head, specifiers, a declarator, optional base list, and a block. */
  FUNCTION,
  /** Specifiers and a declarator, which may be empty. */
  PARAMETER,
  /** Specifiers and a declarator with no name. */
  TYPE,
  /** Parameters of a template. */
  TEMPLATE_HEAD,
  /** Types and expressions. */
  TEMPLATE_ARGUMENTS,
  /** Qualifiers, attributes, and a type name, record or enum. */
  SPECIFIERS,
  QUALIFIER,
  ATTRIBUTE,
  /** An optional type name that is its scope, and optional template arguments. */
  TYPE_NAME,
  /** Attributes, a name, a base list, members: each optional. */
  RECORD,
  /** The declarations between a record's braces. */
  MEMBERS,
  /** After a colon: a record's base classes, or the calls that initialise its members. */
  BASES,
  /** An optional name, then enumerators. */
  ENUM,
  /** A declared name and an optional initializer. */
  ENUMERATOR,
  /** Pointers, qualifiers, a name or inner declarator, dimensions, parameters, an initializer. */
  DECLARATOR,
  /** The name that a declaration introduces. Its children are those of a type name. */
  DECLARED,
  POINTER,
  /** An optional expression. */
  DIMENSION,
  /** The parameters between a function's parentheses. */
  PARAMETERS,
  /** An expression, a type or arguments. Also the width of a bit-field. */
  INITIALIZER,
  /** Expressions in parentheses. */
  ARGUMENTS,
  /** Mentions, an optional index, and the value. */
  DESIGNATED,
  /** A preprocessor line, an access label, a {@code using} directive or a static assertion. */
  DIRECTIVE,
  /** What the parser does not understand: mentions, and blocks. */
  UNKNOWN,
  /** A word that may refer to anything of its spelling. */
  MENTION,
  /** A part of a {@code for} that is left out. */
  NOTHING,

  /** Statements. */
  BLOCK,
  /** A condition, and one or two statements. */
  IF,
  /** A statement, a condition or nothing, a step or nothing, and the body. */
  FOR,
  /** A condition and the body. */
  WHILE,
  /** The body and a condition. */
  DO,
  /** A value and the body. */
  SWITCH,
  /** A case's value, if it has one, and a statement. */
  LABELED,
  JUMP,
  /** An optional expression. */
  RETURN,
  /** An expression. */
  EVALUATION,
  EMPTY,

  /** Its children are those of a type name. */
  NAME,
  LITERAL,
  PARENTHESES,
  PREFIX,
  POSTFIX,
  BINARY,
  ASSIGNMENT,
  CONDITIONAL,
  /** A type, then an operand, a vector's arguments or a list. */
  CAST,
  /** The callee and arguments. */
  CALL,
  INDEX,
  /** The object, and optional template arguments. */
  MEMBER,
  /** A type or an operand. Also {@code vec_step} and {@code alignof}. */
  SIZEOF,
  /** Values in braces. */
  LIST,
  /** A block literal or a C++ lambda: optional mentions, type and parameters, and a block. */
  LAMBDA;

  public boolean isExpression() {
    return compareTo(NAME) >= 0;
  }

  public boolean isLoop() {
    return this == FOR || this == WHILE || this == DO;
  }

  /** Whether it is a statement that holds other statements. */
  public boolean isCompound() {
    return compareTo(BLOCK) >= 0 && compareTo(LABELED) <= 0;
  }

  public boolean isStatement() {
    return (compareTo(BLOCK) >= 0 && compareTo(EMPTY) <= 0)
        || this == DECLARATION
        || this == DIRECTIVE
        || this == UNKNOWN;
  }

  /** Whether its children stand one to a line, and any of them can simply be left out. */
  public boolean isSequence() {
    return this == FILE || this == NAMESPACE || this == MEMBERS || this == BLOCK;
  }
}

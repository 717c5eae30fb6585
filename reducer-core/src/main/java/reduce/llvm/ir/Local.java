package reduce.llvm.ir;

/**
 * A parameter, instruction or block of a function. It keeps its id through every edit.
 *
 * @param id the name, without its sigil. An id that starts with a digit is that of an unnamed
 *     value, which gets its number when it is printed
 */
public record Local(String id) implements Term {
  public boolean isNamed() {
    return !Character.isDigit(id.charAt(0));
  }

  /** The id of an unnamed value that an edit makes from this one. */
  public Local derive(String reason) {
    return new Local("0" + reason + "/" + id);
  }

  /** The local of the input that this one was derived from, or else itself. */
  public Local origin() {
    return new Local(id.substring(id.lastIndexOf('/') + 1));
  }
}

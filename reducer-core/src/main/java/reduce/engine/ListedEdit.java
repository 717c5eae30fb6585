package reduce.engine;

/** An edit together with the pass that listed it. */
record ListedEdit<C>(String pass, Edit<C> edit) {
  /** Names an option across versions of the document. */
  record Key(String pass, String node, String variant) {}

  String node() {
    return edit.node();
  }

  Key key() {
    return new Key(pass, edit.node(), edit.variant());
  }
}

package reduce.commands.console;

/** How far the work has come. Parts that do not apply are empty. */
record Status(String activity, String size, String plot, String calls) {}

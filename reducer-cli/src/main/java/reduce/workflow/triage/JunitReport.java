package reduce.workflow.triage;

import static java.util.Objects.requireNonNull;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import reduce.engine.Cache;
import reduce.oracles.failure.FailureKinds;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Index;

/** The index as JUnit's XML, which CI servers show: a test for each bug and each other input. */
final class JunitReport {
  private enum Outcome {
    PASSED,
    FAILURE,
    SKIPPED
  }

  private record Case(String group, String name, Outcome outcome, String message, String details) {}

  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String of(Index index) {
    StringWriter text = new StringWriter();
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .write(casesOf(index));
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static List<Case> casesOf(Index index) {
    List<Case> cases = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    IdentityHashMap<Index.Bug, String> names = new IdentityHashMap<>();
    // A known bug keeps its name when a new one fails in the same words.
    index.allBugs().stream()
        .sorted(
            Comparator.comparing((Index.Bug bug) -> !bug.known()).thenComparing(Index.Bug::result))
        .forEach(bug -> names.put(bug, unique(nameOf(bug), taken)));
    for (Index.Bug bug : index.bugs()) {
      String inputs = Words.count(bug.inputs().size(), "input");
      String kind = bug.known() ? "a known bug" : index.compared() ? "a new bug" : "a bug";
      Outcome outcome = bug.known() ? Outcome.SKIPPED : Outcome.FAILURE;
      cases.add(caseOf(bug, names, outcome, kind + ", in " + inputs));
    }
    for (Index.Bug bug : index.unseen()) {
      cases.add(caseOf(bug, names, Outcome.SKIPPED, "a known bug, not seen: " + bug.remark()));
    }
    index.gone().forEach(bug -> cases.add(caseOf(bug, names, Outcome.PASSED, "")));
    for (String input : index.passing()) {
      cases.add(new Case("inputs", unique(input, taken), Outcome.PASSED, "", ""));
    }
    Stream.concat(index.failingOtherwise().stream(), index.unreadable().stream())
        .forEach(
            other ->
                cases.add(
                    new Case(
                        "inputs",
                        unique(other.input(), taken),
                        Outcome.SKIPPED,
                        other.masked().isEmpty() ? other.remark() : other.masked(),
                        "")));
    // Jenkins fails a build whose report has no test.
    return cases.isEmpty()
        ? List.of(new Case("triage", "no input fails", Outcome.PASSED, "", ""))
        : cases;
  }

  /**
   * A signature that says too little may stand for several bugs, which their results tell apart.
   */
  private static String nameOf(Index.Bug bug) {
    boolean needsMore = FailureKinds.isVague(bug.signature()) && !bug.isPending();
    return bug.signature().describe()
        + (needsMore ? " [" + Cache.digest(bug.result()).substring(0, 6) + "]" : "");
  }

  /** GitLab shows only one of the tests that share a name. */
  private static String unique(String wanted, Set<String> taken) {
    String name = Printable.line(wanted);
    for (int number = 2; !taken.add(name); number++) {
      name = Printable.line(wanted) + " (" + number + ")";
    }
    return name;
  }

  /** Until a reduction has finished, its command and its text are still the user's own. */
  private static Case caseOf(
      Index.Bug bug, IdentityHashMap<Index.Bug, String> names, Outcome outcome, String message) {
    String report = bug.bundle() + "/ISSUE.md";
    String reduction =
        switch (bug.state()) {
          case PENDING -> "not reduced yet";
          case OUT_OF_TIME -> report;
          case FINISHED ->
              String.join("\n\n", report, bug.command(), IndexPage.shownResult(bug).orElse(""));
        };
    return new Case(
        "bugs",
        requireNonNull(names.get(bug)),
        outcome,
        message + (bug.isOutOfTime() ? "; unfinished, as it ran out of time" : ""),
        bug.known() ? "" : reduction + "\n\n" + String.join("\n", bug.inputs()));
  }

  private void write(List<Case> cases) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start("testsuites", 0);
    start("testsuite", 1);
    attribute("name", "reduce triage");
    attribute("tests", String.valueOf(cases.size()));
    attribute("failures", count(cases, Outcome.FAILURE));
    attribute("errors", "0");
    attribute("skipped", count(cases, Outcome.SKIPPED));
    for (Case test : cases) {
      write(test);
    }
    end(1);
    end(0);
    xml.close();
  }

  private void write(Case test) throws XMLStreamException {
    start("testcase", 2);
    attribute("classname", "reduce." + test.group());
    attribute("name", test.name());
    if (test.outcome() != Outcome.PASSED) {
      xml.writeStartElement(test.outcome().name().toLowerCase(Locale.ROOT));
      attribute("message", test.message());
      xml.writeCharacters(Printable.lines(test.details()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String count(List<Case> cases, Outcome outcome) {
    return String.valueOf(cases.stream().filter(test -> test.outcome() == outcome).count());
  }

  private void start(String element, int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
  }

  private void end(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  private void attribute(String name, String value) throws XMLStreamException {
    xml.writeAttribute(name, Printable.line(value));
  }
}

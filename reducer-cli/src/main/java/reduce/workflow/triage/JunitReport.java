package reduce.workflow.triage;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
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
    for (Index.Bug bug : index.bugs()) {
      String inputs = Words.count(bug.inputs().size(), "input");
      String kind = bug.known() ? "a known bug" : index.compared() ? "a new bug" : "a bug";
      cases.add(
          caseOf(bug, bug.known() ? Outcome.SKIPPED : Outcome.FAILURE, kind + ", in " + inputs));
    }
    for (Index.Bug bug : index.unseen()) {
      cases.add(caseOf(bug, Outcome.SKIPPED, "a known bug, not seen: " + bug.remark()));
    }
    index.gone().forEach(bug -> cases.add(caseOf(bug, Outcome.PASSED, "")));
    index.passing().forEach(input -> cases.add(new Case("inputs", input, Outcome.PASSED, "", "")));
    Stream.concat(index.failingOtherwise().stream(), index.unreadable().stream())
        .forEach(
            other ->
                cases.add(new Case("inputs", other.input(), Outcome.SKIPPED, other.remark(), "")));
    return cases;
  }

  private static Case caseOf(Index.Bug bug, Outcome outcome, String message) {
    String report = bug.isPending() ? "not reduced yet" : bug.bundle() + "/ISSUE.md";
    String result = IndexPage.shownResult(bug).orElse("");
    String inputs = String.join("\n", bug.inputs());
    String details = bug.known() ? "" : String.join("\n\n", report, bug.command(), result, inputs);
    return new Case("bugs", bug.signature().describe(), outcome, message, details);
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

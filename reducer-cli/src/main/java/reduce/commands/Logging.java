package reduce.commands;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import org.slf4j.LoggerFactory;

/**
 * Logs are for {@code --verbose} alone. Without it logback, which is slow to start, stays unloaded.
 */
final class Logging {
  private static final String PROVIDER = "slf4j.provider";

  private Logging() {}

  static void silence() {
    System.setProperty("slf4j.internal.verbosity", "WARN");
    System.setProperty(PROVIDER, "org.slf4j.helpers.NOP_FallbackServiceProvider");
  }

  /** Must come before anything asks for a logger. */
  static void toStandardError() {
    System.clearProperty(PROVIDER);
    Logback.configure();
  }

  private static final class Logback {
    static void configure() {
      LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
      context.reset();
      PatternLayoutEncoder encoder = new PatternLayoutEncoder();
      encoder.setContext(context);
      encoder.setPattern("%7relative ms %logger{0}: %message%n");
      encoder.start();
      ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
      appender.setContext(context);
      appender.setTarget("System.err");
      appender.setEncoder(encoder);
      appender.start();
      context.getLogger("reduce").setLevel(Level.DEBUG);
      context.getLogger("reduce").addAppender(appender);
    }
  }
}

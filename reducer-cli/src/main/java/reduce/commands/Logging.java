package reduce.commands;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import org.slf4j.LoggerFactory;
import reduce.commands.console.Terminal;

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
      PatternLayout layout = new PatternLayout();
      layout.setContext(context);
      layout.setPattern("%7relative ms %logger{0}: %message%n");
      layout.start();
      AppenderBase<ILoggingEvent> appender =
          new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
              Terminal.ERR.print(layout.doLayout(event));
            }
          };
      appender.setContext(context);
      appender.start();
      context.getLogger("reduce").setLevel(Level.DEBUG);
      context.getLogger("reduce").addAppender(appender);
    }
  }
}

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>reduce</groupId>
    <artifactId>reduce-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>oracles</artifactId>
  <description>Runs the real tools, and tells one failure from another</description>

  <dependencies>
    <dependency>
      <groupId>reduce</groupId>
      <artifactId>reducer-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-exec</artifactId>
      <version>1.6.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.17.0</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Without a C compiler, everything but `reduce capture` still works. -->
      <id>native</id>
      <activation>
        <file>
          <exists>/usr/bin/cc</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>tracer</id>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>cc</executable>
                  <arguments>
                    <argument>-D_GNU_SOURCE</argument>
                    <argument>-O2</argument>
                    <argument>src/main/c/tracer.c</argument>
                    <argument>-o</argument>
                    <argument>${project.build.outputDirectory}/reduce/oracles/process/tracer</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The launcher's build, with -Dquick, does without this. -->
      <id>release</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

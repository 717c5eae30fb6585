<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>reduce</groupId>
    <artifactId>reduce-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>reducer-core</artifactId>
  <description>The search and the languages that it shrinks; starts no process</description>

  <profiles>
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

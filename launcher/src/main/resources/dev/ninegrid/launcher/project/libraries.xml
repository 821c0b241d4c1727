<?xml version="1.0" encoding="UTF-8"?>
<!-- The libraries that the engine runs with. 'ninegrid upgrade' replaces this file. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.ninegrid</groupId>
  <artifactId>ninegrid-libraries</artifactId>
  <version>ENGINE_VERSION</version>
  <packaging>pom</packaging>

  <dependencies>
DEPENDENCIES
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <outputEncoding>UTF-8</outputEncoding>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ninegrid</groupId>
    <artifactId>ninegrid</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ninegrid-testkit</artifactId>
  <description>Runs a Ninegrid game's rules in unit tests, with scripted players and a fake clock.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-server-embedded</artifactId>
      <exclusions>
        <exclusion>
          <groupId>org.apache.pekko</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The engine's version. To change it, run 'ninegrid upgrade' with the newer Ninegrid. -->
  <parent>
    <groupId>dev.ninegrid</groupId>
    <artifactId>ninegrid-game-parent</artifactId>
    <version>ENGINE_VERSION</version>
    <relativePath>.ninegrid/pom.xml</relativePath>
  </parent>

  <groupId>mygame</groupId>
  <artifactId>GAME_ID</artifactId>
  <version>1.0</version>

  <dependencies>
    <!-- If Maven cannot find these two, a mirror hides .ninegrid/repository. Run ./ninegrid -V once to install them. -->
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

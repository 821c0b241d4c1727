<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ninegrid</groupId>
    <artifactId>ninegrid</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ninegrid-launcher</artifactId>
  <description>The command line, and the wiring of client, server and game.</description>

  <properties>
    <!-- What 'ninegrid new' needs besides the engine's classes. See EngineBuild. -->
    <starter.kit>${project.build.outputDirectory}/dev/ninegrid/launcher/project/kit</starter.kit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-server-embedded</artifactId>
    </dependency>
    <!-- Projects made by 0.1.0 run their tests against this module's jar. -->
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-client-fx</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ninegrid</groupId>
      <artifactId>ninegrid-assets</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.testfx</groupId>
      <artifactId>testfx-junit5</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testfx</groupId>
      <artifactId>openjfx-monocle</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Many of these tests wait on real time, so three share two cores. This order starts the longest,
               server.cluster.ClusterTest, first, and the other tests of real processes next. -->
          <forkCount>3</forkCount>
          <runOrder>reversealphabetical</runOrder>
          <!-- The optimizing compiler would take more from these short tests than it gives. -->
          <argLine>-Duser.language=en -XX:+UseParallelGC -XX:TieredStopAtLevel=1</argLine>
          <!-- The window's tests need no display. -->
          <systemPropertyVariables>
            <testfx.robot>glass</testfx.robot>
            <testfx.headless>true</testfx.headless>
            <prism.order>sw</prism.order>
            <!-- Drawing in software is costly, so windows draw half as often as usual. -->
            <javafx.animation.pulse>30</javafx.animation.pulse>
            <headless.geometry>1920x1080-32</headless.geometry>
          </systemPropertyVariables>
          <!-- Keeps the commands under test out of the developer's own folders. -->
          <environmentVariables>
            <HOME>${project.build.directory}/test-home</HOME>
            <APPDATA>${project.build.directory}/test-home</APPDATA>
            <LOCALAPPDATA>${project.build.directory}/test-home</LOCALAPPDATA>
            <XDG_CONFIG_HOME>${project.build.directory}/test-home/config</XDG_CONFIG_HOME>
            <XDG_DATA_HOME>${project.build.directory}/test-home/data</XDG_DATA_HOME>
            <XDG_CACHE_HOME>${project.build.directory}/test-home/cache</XDG_CACHE_HOME>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <id>artifacts-for-projects</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${starter.kit}</outputDirectory>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <artifactItems>
                <artifactItem>
                  <groupId>dev.ninegrid</groupId>
                  <artifactId>ninegrid-api</artifactId>
                  <version>${project.version}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.ninegrid</groupId>
                  <artifactId>ninegrid-api</artifactId>
                  <version>${project.version}</version>
                  <classifier>sources</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.ninegrid</groupId>
                  <artifactId>ninegrid-api</artifactId>
                  <version>${project.version}</version>
                  <classifier>javadoc</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.ninegrid</groupId>
                  <artifactId>ninegrid-testkit</artifactId>
                  <version>${project.version}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.ninegrid</groupId>
                  <artifactId>ninegrid-testkit</artifactId>
                  <version>${project.version}</version>
                  <classifier>sources</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.ninegrid</groupId>
                  <artifactId>ninegrid-testkit</artifactId>
                  <version>${project.version}</version>
                  <classifier>javadoc</classifier>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
          <execution>
            <id>libraries-for-projects</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>list</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.ninegrid</excludeGroupIds>
              <outputFile>${starter.kit}/libraries.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>testkit-libraries-for-projects</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${starter.kit}</outputDirectory>
              <resources>
                <resource>
                  <directory>../testkit/target</directory>
                  <includes>
                    <include>testkit-libraries.txt</include>
                  </includes>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <!-- Shade would write into the existing file, and so break every process that is running from it. -->
          <execution>
            <id>unlink-previous-jar</id>
            <phase>package</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.directory}</directory>
                  <includes>
                    <include>ninegrid.jar</include>
                  </includes>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/ninegrid.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/io.netty.versions.properties</exclude>
                    <exclude>META-INF/substrate/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/*/OSGI-INF/**</exclude>
                    <exclude>google/protobuf/**/*.proto</exclude>
                  </excludes>
                </filter>
                <!-- Of ICU's data, only what ConfusableNames reads. -->
                <filter>
                  <artifact>com.ibm.icu:icu4j</artifact>
                  <includes>
                    <include>**/*.class</include>
                    <include>com/ibm/icu/ICUConfig.properties</include>
                    <include>**/icudata/confusables.cfu</include>
                    <include>**/icudata/nfc.nrm</include>
                    <include>**/icudata/nfkc.nrm</include>
                    <include>**/icudata/pnames.icu</include>
                    <include>**/icudata/ubidi.icu</include>
                    <include>**/icudata/ucase.icu</include>
                    <include>**/icudata/uprops.icu</include>
                  </includes>
                </filter>
                <!-- The same files as in the jar for x86_64. -->
                <filter>
                  <artifact>io.netty:netty-tcnative-boringssl-static:*:linux-aarch_64</artifact>
                  <excludes>
                    <exclude>META-INF/license/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <!-- Each of Pekko's jars has its defaults under this name. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>reference.conf</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.ninegrid.launcher.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Multi-Release>true</Multi-Release>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

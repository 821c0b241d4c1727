<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd HH:mm:ss} %-5level %msg%n</pattern>
    </encoder>
  </appender>
  <!-- The store tells each of their failures in one sentence. They would add a stack trace at every retry. -->
  <logger name="com.zaxxer.hikari" level="OFF"/>
  <logger name="org.flywaydb" level="OFF"/>
  <logger name="org.jdbi" level="OFF"/>
  <logger name="org.sqlite" level="OFF"/>
  <!-- They would warn at each try to reach a node that has gone, of which the node's own log says enough. -->
  <logger name="org.apache.pekko.stream.Materializer" level="ERROR"/>
  <logger name="org.apache.pekko.remote.artery.Association" level="ERROR"/>
  <!-- A taken port gets a sentence of the node's own. -->
  <logger name="org.apache.pekko.io.TcpListener" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

FROM eclipse-temurin:17-jre
RUN useradd --system --create-home --home-dir /var/lib/@COMMAND@ @USER@ && chmod 700 /var/lib/@COMMAND@
COPY . /opt/@COMMAND@-server/
COPY server.json /etc/@COMMAND@/
RUN chmod 755 /opt/@COMMAND@-server/@COMMAND@
ENV PATH=/opt/@COMMAND@-server:$PATH \
    NINEGRID_OPTS="-XX:MaxRAMPercentage=60 -XX:ThreadPriorityPolicy=1 -XX:CompilerThreadPriority=7"
# A published port reaches the container's own address, not its loopback.
ENV NINEGRID_METRICS_BIND=0.0.0.0
USER @USER@
VOLUME /var/lib/@COMMAND@
EXPOSE 7777/tcp 7777/udp 9177/tcp
# An image cannot set its stop time-out. Run it with --stop-timeout 100, or Docker kills it after 10 s, perhaps while it saves.
ENTRYPOINT ["@COMMAND@", "server", "--config", "/etc/@COMMAND@/server.json"]

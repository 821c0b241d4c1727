FROM eclipse-temurin:17-jre
RUN useradd --system --create-home --home-dir /var/lib/ninegrid ninegrid && chmod 700 /var/lib/ninegrid
COPY ninegrid ninegrid.jar LICENSE.txt THIRD-PARTY-NOTICES.txt /opt/ninegrid-server/
COPY server.json /etc/ninegrid/
RUN chmod 755 /opt/ninegrid-server/ninegrid
ENV PATH=/opt/ninegrid-server:$PATH \
    NINEGRID_OPTS="-XX:MaxRAMPercentage=60 -XX:ThreadPriorityPolicy=1 -XX:CompilerThreadPriority=7"
# A published port reaches the container's own address, not its loopback.
ENV NINEGRID_METRICS_BIND=0.0.0.0
USER ninegrid
VOLUME /var/lib/ninegrid
EXPOSE 7777/tcp 7777/udp 9177/tcp
# An image cannot set its stop time-out. Run it with --stop-timeout 100, or Docker kills it after 10 s, perhaps while it saves.
ENTRYPOINT ["ninegrid", "server", "--config", "/etc/ninegrid/server.json"]

FROM eclipse-temurin:17-jre
RUN useradd --system --create-home --home-dir /var/lib/ninegrid ninegrid
COPY ninegrid ninegrid.jar LICENSE.txt THIRD-PARTY-NOTICES.txt /opt/ninegrid-server/
COPY server.json /etc/ninegrid/
RUN chmod 755 /opt/ninegrid-server/ninegrid
ENV PATH=/opt/ninegrid-server:$PATH NINEGRID_OPTS=-XX:MaxRAMPercentage=60
USER ninegrid
VOLUME /var/lib/ninegrid
EXPOSE 7777/tcp 7777/udp
ENTRYPOINT ["ninegrid", "server", "--config", "/etc/ninegrid/server.json"]

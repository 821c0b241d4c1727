package dev.ninegrid.server.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.net.KnownServers;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.Maps;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TlsTest {
    private static final Login ADA = Login.accountOrNew("Ada", "correct horse");

    private final List<String> news = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Connector connector;
    private GameServer server;
    private ServerAddress address;

    @BeforeEach
    void makeConnector() {
        connector = new Connector(1, KnownServers.in(folder.resolve("known-servers"), news::add), null);
    }

    @AfterEach
    void stop() {
        connector.close();
        if (server != null) {
            server.close();
        }
    }

    @Test
    void ownCertificateIsKeptPinnedAndAChangedOneRefusedUntilItIsForgotten() throws Exception {
        start(new ServerSetup().tlsOnLoopback(true).dataFolder(folder.resolve("one")));
        String first = server.fingerprint().orElseThrow();
        Visit ada = visit(ADA);
        ada.next(ClientEvent.Joined.class);
        assertEquals("tiny", ada.client.fetchMap(share -> {}).get().name());
        assertTrue(news.size() == 1 && news.get(0).endsWith(first), news.toString());

        start(new ServerSetup().tlsOnLoopback(true).dataFolder(folder.resolve("one")));
        assertEquals(Optional.of(first), connector.probe(address).get().fingerprint());

        start(new ServerSetup().tlsOnLoopback(true).dataFolder(folder.resolve("two")));
        ClientEvent.Closed refusal = visit(ADA).next(ClientEvent.Closed.class);
        assertEquals(Trouble.CERTIFICATE_CHANGED, refusal.trouble());
        assertTrue(
                Stream.of(first, server.fingerprint().orElseThrow(), "ninegrid forget " + address)
                        .allMatch(refusal.reason()::contains),
                refusal.reason());

        assertTrue(connector.knownServers().forget(address));
        visit(ADA).next(ClientEvent.Joined.class);
    }

    @Test
    void givenFingerprintOverridesThePins() throws Exception {
        start(new ServerSetup().tlsOnLoopback(true));

        assertTrue(visit(ADA.withFingerprint("A".repeat(43)))
                .next(ClientEvent.Closed.class)
                .reason()
                .contains("not the expected"));
        visit(ADA.withFingerprint(server.fingerprint().orElseThrow())).next(ClientEvent.Joined.class);
        assertFalse(Files.exists(folder.resolve("known-servers")));
    }

    @Test
    void clientThatWantsTlsNeverFallsBackToPlain() throws Exception {
        start(new ServerSetup());

        assertTrue(visit(ADA.withFingerprint("A".repeat(43)))
                .next(ClientEvent.Closed.class)
                .reason()
                .contains("needs --tls"));
    }

    @Test
    void pinnedAddressOnThisMachineIsNeverSpokenToInPlain() throws Exception {
        start(new ServerSetup().tlsOnLoopback(true));
        connector.probe(address).get();
        start(new ServerSetup());

        assertTrue(visit(ADA).next(ClientEvent.Closed.class).reason().contains("shows none now"));
        connector.knownServers().forget(address);
        visit(ADA).next(ClientEvent.Joined.class);
    }

    @Test
    void pinnedServerThatHangsUpInTheHandshakeIsTriedAgainAndStillOnlyWithTls() throws Exception {
        start(new ServerSetup().tlsOnLoopback(true));
        connector.probe(address).get();
        server.close();

        try (var overloaded = new ServerSocket()) {
            overloaded.setReuseAddress(true);
            overloaded.bind(server.address());
            for (int attempt = 0; attempt < 2; attempt++) {
                Visit ada = visit(ADA);
                try (Socket accepted = overloaded.accept()) {
                    assertEquals(22, accepted.getInputStream().read(), "The type of a TLS handshake record");
                }
                assertEquals(
                        Trouble.LINK_LOST, ada.next(ClientEvent.Closed.class).trouble());
            }
        }
    }

    @Test
    void operatorsFilesAreUsedAndAKeyOfAnotherCertificateIsRefusedAtTheStart() throws Exception {
        var builder = new CertificateBuilder().ecp256();
        X509Bundle authority = builder.copy()
                .subject("CN=Private")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        X509Bundle issued = builder.subject("CN=localhost").buildIssuedBy(authority);
        Path chain = Files.writeString(folder.resolve("chain.pem"), issued.getCertificatePathPEM());
        Path key = Files.writeString(folder.resolve("key.pem"), issued.getPrivateKeyPEM());
        Path wrongKey = Files.writeString(folder.resolve("wrong.pem"), authority.getPrivateKeyPEM());

        assertTrue(assertThrows(IOException.class, () -> start(new ServerSetup().certificate(chain, wrongKey)))
                .getMessage()
                .contains("belong together"));
        start(new ServerSetup().certificate(chain, key));
        assertEquals(
                Optional.of(Fingerprint.of(issued.getCertificate())),
                connector.probe(address).get().fingerprint());
        assertEquals(1, news.size());
    }

    @Test
    void certificateFromAPublicAuthorityMayBeRenewedButNotReplacedByAnyOther() throws Exception {
        X509Bundle authority = new CertificateBuilder()
                .ecp256()
                .subject("CN=Public")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        KeyStore authorities = KeyStore.getInstance("JKS");
        authorities.load(null, null);
        authorities.setCertificateEntry("public", authority.getCertificate());
        try (OutputStream out = Files.newOutputStream(folder.resolve("authorities"))) {
            authorities.store(out, "unused".toCharArray());
        }
        var earlier = (Properties) System.getProperties().clone();
        System.setProperty(
                "javax.net.ssl.trustStore", folder.resolve("authorities").toString());
        try {
            for (int renewal = 0; renewal < 2; renewal++) {
                startWithCertificateFor("127.0.0.1", authority);
                visit(ADA).next(ClientEvent.Joined.class);
            }
            startWithCertificateFor("192.0.2.1", authority);
            assertEquals(
                    Trouble.CERTIFICATE_CHANGED,
                    visit(ADA).next(ClientEvent.Closed.class).trouble());
        } finally {
            System.setProperties(earlier);
        }
    }

    private void startWithCertificateFor(String host, X509Bundle authority) throws Exception {
        X509Bundle issued = new CertificateBuilder()
                .ecp256()
                .subject("CN=Server")
                .addSanIpAddress(host)
                .buildIssuedBy(authority);
        Path both = Files.writeString(
                folder.resolve("both.pem"), issued.getCertificatePathPEM() + issued.getPrivateKeyPEM());
        start(new ServerSetup().certificate(both, both));
    }

    @Test
    void knownServersAreReadAsUsersSaveThemAndADamagedListStopsTheLogin() throws Exception {
        start(new ServerSetup().tlsOnLoopback(true));
        Path file = folder.resolve("known-servers");

        Files.writeString(
                file, "\uFEFFNinegrid-Known-Servers 1\r\n\r\n  " + address + "\tsha256:" + "A".repeat(43) + " \r\n");
        assertEquals(
                Trouble.CERTIFICATE_CHANGED,
                visit(ADA).next(ClientEvent.Closed.class).trouble());
        Files.writeString(file, "ninegrid-known-servers 1\n" + address + " SHA256:cut");
        assertTrue(visit(ADA).next(ClientEvent.Closed.class).reason().contains("line 2"));
        Files.writeString(file, "ninegrid-known-servers 2\n");
        assertTrue(visit(ADA).next(ClientEvent.Closed.class).reason().contains("newer Ninegrid"));
    }

    /** On the port of the last one. */
    private void start(ServerSetup setup) throws Exception {
        if (server != null) {
            server.close();
            setup.address(server.address());
        }
        server = GameServer.start(setup, GameSource.map(map()));
        address = new ServerAddress("127.0.0.1", server.address().getPort());
    }

    private GameMap map() throws Exception {
        return Maps.open(Files.writeString(
                folder.resolve("tiny.tmx"),
                "<map orientation='orthogonal' width='10' height='10' tilewidth='10' tileheight='10'/>"));
    }

    private Visit visit(Login login) {
        var events = new LinkedBlockingQueue<ClientEvent>();
        return new Visit(connector.connect(address, login, ClientOptions.PLAIN, events::add), events);
    }

    private record Visit(GameClient client, BlockingQueue<ClientEvent> events) {
        <T extends ClientEvent> T next(Class<T> kind) throws InterruptedException {
            ClientEvent event = events.take();
            while (!kind.isInstance(event)) {
                assertFalse(event instanceof ClientEvent.Closed, event.toString());
                event = events.take();
            }
            return kind.cast(event);
        }
    }
}

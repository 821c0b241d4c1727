package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.server.net.ServerTls;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.apache.pekko.remote.artery.tcp.SSLEngineProvider;
import scala.Option;

/**
 * Accepts a node whose certificate is, or was issued by, the last certificate in this node's key file. Host names are
 * not checked.
 */
final class MutualTls implements SSLEngineProvider {
    private static final String CERTIFICATE = "-----BEGIN CERTIFICATE-----";

    private final SslContext server;
    private final SslContext client;

    /** Pekko's own PEM provider is not used, because it accepts only RSA keys. */
    MutualTls(Path key) throws IOException {
        var unused = ServerTls.fromPem(key, key, Runnable::run);
        String pem = ServerTls.readPem(key);
        String last = pem.substring(pem.lastIndexOf(CERTIFICATE));
        server =
                finish(SslContextBuilder.forServer(streamOf(pem), streamOf(pem)).clientAuth(ClientAuth.REQUIRE), last);
        client = finish(
                SslContextBuilder.forClient()
                        .keyManager(streamOf(pem), streamOf(pem))
                        .endpointIdentificationAlgorithm(null),
                last);
    }

    private static SslContext finish(SslContextBuilder context, String trusted) throws IOException {
        return context.trustManager(streamOf(trusted))
                .sslProvider(SslProvider.JDK)
                .protocols("TLSv1.3")
                .build();
    }

    private static InputStream streamOf(String pem) {
        return new ByteArrayInputStream(pem.getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        return server.newEngine(UnpooledByteBufAllocator.DEFAULT);
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        return client.newEngine(UnpooledByteBufAllocator.DEFAULT);
    }

    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return Option.empty();
    }

    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
        return Option.empty();
    }
}

package dev.ninegrid.server.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.protocol.net.Fingerprint;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.OptionalSslHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** A server's certificate and TLS context. The messages of its exceptions are written for the operator. */
public final class ServerTls {
    private static final Duration SELF_SIGNED_LIFETIME = Duration.ofDays(100 * 365);

    private final SslContext context;
    private final String fingerprint;
    private final Executor handshakeExecutor;

    private ServerTls(String chain, String key, Executor handshakeExecutor)
            throws IOException, GeneralSecurityException {
        this.handshakeExecutor = handshakeExecutor;
        SslContext portable = contextOf(chain, key, SslProvider.JDK);
        X509Certificate certificate = testHandshake(portable);
        fingerprint = Fingerprint.of(certificate);
        // BoringSSL encrypts records faster, but signs handshakes on the control thread. With an RSA key that would
        // delay frames.
        boolean signsQuickly = certificate.getPublicKey() instanceof ECPublicKey curve
                && curve.getParams().getCurve().getField().getFieldSize() == 256;
        context = signsQuickly && OpenSsl.isAvailable() ? contextOf(chain, key, SslProvider.OPENSSL) : portable;
    }

    private static SslContext contextOf(String chain, String key, SslProvider provider) throws IOException {
        return SslContextBuilder.forServer(
                        new ByteArrayInputStream(chain.getBytes(ISO_8859_1)),
                        new ByteArrayInputStream(key.getBytes(ISO_8859_1)))
                .sslProvider(provider)
                .protocols("TLSv1.3")
                .build();
    }

    /**
     * Loads PEM files. The executor runs the handshakes' cryptography, which would delay frames on the control thread.
     */
    public static ServerTls fromPem(Path chain, Path key, Executor handshakeExecutor) throws IOException {
        try {
            return new ServerTls(readPem(chain), readPem(key), handshakeExecutor);
        } catch (FileSystemException unreadable) {
            throw new IOException(
                    "The file " + unreadable.getFile()
                            + " cannot be read. Check its path, and that this user may read it.",
                    unreadable);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException unusable) {
            throw new IOException(
                    "The certificate %s and the key %s cannot be used (%s). Give PEM files that belong together, the key without a passphrase."
                            .formatted(chain, key, unusable.getMessage()),
                    unusable);
        }
    }

    /** Reads a PEM file and trims each line. Copying from a terminal leaves trailing spaces, which Netty rejects. */
    public static String readPem(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1).lines().map(String::strip).collect(Collectors.joining("\n"));
    }

    /** Creates a self-signed certificate on the first start, and keeps it in one file with its key. */
    public static ServerTls selfSigned(Path file, Executor handshakeExecutor) throws IOException {
        if (!Files.exists(file)) {
            writeNewPem(file);
        }
        return fromPem(file, file, handshakeExecutor);
    }

    /** Writes a new self-signed certificate and its key to a file that only its owner may read. */
    public static void writeNewPem(Path file) throws IOException {
        try {
            AtomicFile.write(file, newPem());
        } catch (IOException failure) {
            throw new IOException(
                    "The certificate could not be saved in %s (%s). Check that its folder can be written to."
                            .formatted(file, failure),
                    failure);
        }
    }

    /** Uses a self-signed certificate that is kept only in memory. */
    public static ServerTls temporary(Executor handshakeExecutor) throws IOException {
        String pem = newPem();
        try {
            return new ServerTls(pem, pem, handshakeExecutor);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A new certificate could not be read back.", e);
        }
    }

    private static String newPem() {
        try {
            X509Bundle made = new CertificateBuilder()
                    .subject("CN=Ninegrid server")
                    .ecp256()
                    .notBefore(Instant.now().minus(Duration.ofDays(1)))
                    .notAfter(Instant.now().plus(SELF_SIGNED_LIFETIME))
                    .setIsCertificateAuthority(true)
                    .buildSelfSigned();
            return made.getCertificatePEM() + made.getPrivateKeyPEM();
        } catch (Exception e) {
            throw new IllegalStateException("Every Java runtime can sign with P-256.", e);
        }
    }

    /**
     * Runs a handshake in memory, and returns the certificate that was presented. A key that does not match the
     * certificate loads without error, and would otherwise fail only when the first player connects.
     */
    private static X509Certificate testHandshake(SslContext context) throws IOException {
        SslHandler clientHandler = SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                .build()
                .newHandler(ByteBufAllocator.DEFAULT);
        var client = new EmbeddedChannel(clientHandler);
        var server = new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT));
        try {
            while (relay(client, server) || relay(server, client)) {
                // Relay messages until neither side has any left.
            }
            return (X509Certificate) clientHandler.engine().getSession().getPeerCertificates()[0];
        } catch (DecoderException failure) {
            throw new IOException("no handshake succeeds with them", failure);
        } finally {
            var unusedClient = client.close();
            var unusedServer = server.close();
            client.releaseOutbound();
            server.releaseOutbound();
        }
    }

    private static boolean relay(EmbeddedChannel from, EmbeddedChannel to) {
        ByteBuf bytes = from.readOutbound();
        if (bytes != null) {
            to.writeInbound(bytes);
        }
        return bytes != null;
    }

    public String fingerprint() {
        return fingerprint;
    }

    /** The handler also lets an unencrypted Hello through, so that a local client can be told to use TLS. */
    ChannelHandler newHandler() {
        return new OptionalSslHandler(context) {
            @Override
            protected SslHandler newSslHandler(ChannelHandlerContext channel, SslContext ssl) {
                // During a connection storm, skip the cryptography for clients that have already disconnected.
                return ssl.newHandler(
                        channel.alloc(),
                        task -> handshakeExecutor.execute(() -> {
                            if (channel.channel().isOpen()) {
                                task.run();
                            }
                        }));
            }
        };
    }
}

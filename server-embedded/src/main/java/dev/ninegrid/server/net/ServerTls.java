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

/** A server's certificate, ready for handshakes. Its exceptions' messages are sentences for the operator. */
public final class ServerTls {
    private static final Duration OWN_LIFETIME = Duration.ofDays(100 * 365);

    private final SslContext context;
    private final String fingerprint;
    private final Executor handshakers;

    private ServerTls(String chain, String key, Executor handshakers) throws IOException, GeneralSecurityException {
        this.handshakers = handshakers;
        SslContext portable = contextOf(chain, key, SslProvider.JDK);
        X509Certificate certificate = shakeHandsWith(portable);
        fingerprint = Fingerprint.of(certificate);
        // BoringSSL seals a packet for less, but signs handshakes on the gate's thread, which with RSA would hold up
        // frames.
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

    /** The handshakers do the sums of handshakes, which would hold up frames. */
    public static ServerTls fromPem(Path chain, Path key, Executor handshakers) throws IOException {
        try {
            return new ServerTls(readPem(chain), readPem(key), handshakers);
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

    /** Without the spaces that copying from a terminal leaves at the ends of lines, which Netty will not have. */
    public static String readPem(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1).lines().map(String::strip).collect(Collectors.joining("\n"));
    }

    /** Makes a certificate at the first start, and keeps it with its key in one file. */
    public static ServerTls selfSigned(Path file, Executor handshakers) throws IOException {
        if (!Files.exists(file)) {
            writeNewPem(file);
        }
        return fromPem(file, file, handshakers);
    }

    /** A self-signed certificate and its key, for the file's owner only. */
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

    /** With a certificate that lasts for one run. */
    public static ServerTls temporary(Executor handshakers) throws IOException {
        String pem = newPem();
        try {
            return new ServerTls(pem, pem, handshakers);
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
                    .notAfter(Instant.now().plus(OWN_LIFETIME))
                    .setIsCertificateAuthority(true)
                    .buildSelfSigned();
            return made.getCertificatePEM() + made.getPrivateKeyPEM();
        } catch (Exception e) {
            throw new IllegalStateException("Every Java runtime can sign with P-256.", e);
        }
    }

    /** A key that is not the certificate's loads without complaint, and would fail only when the first player came. */
    private static X509Certificate shakeHandsWith(SslContext context) throws IOException {
        SslHandler visitor = SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                .build()
                .newHandler(ByteBufAllocator.DEFAULT);
        var client = new EmbeddedChannel(visitor);
        var server = new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT));
        try {
            while (pass(client, server) || pass(server, client)) {
                // Until neither has more to say.
            }
            return (X509Certificate) visitor.engine().getSession().getPeerCertificates()[0];
        } catch (DecoderException failure) {
            throw new IOException("no handshake succeeds with them", failure);
        } finally {
            var unusedClient = client.close();
            var unusedServer = server.close();
            client.releaseOutbound();
            server.releaseOutbound();
        }
    }

    private static boolean pass(EmbeddedChannel from, EmbeddedChannel to) {
        ByteBuf bytes = from.readOutbound();
        if (bytes != null) {
            to.writeInbound(bytes);
        }
        return bytes != null;
    }

    public String fingerprint() {
        return fingerprint;
    }

    /** It lets a plain Hello through, so that a client on this machine can be told to use TLS. */
    ChannelHandler newHandler() {
        return new OptionalSslHandler(context) {
            @Override
            protected SslHandler newSslHandler(ChannelHandlerContext channel, SslContext ssl) {
                // In a storm, the sums for those who have given up must not hold up the rest.
                return ssl.newHandler(
                        channel.alloc(),
                        task -> handshakers.execute(() -> {
                            if (channel.channel().isOpen()) {
                                task.run();
                            }
                        }));
            }
        };
    }
}

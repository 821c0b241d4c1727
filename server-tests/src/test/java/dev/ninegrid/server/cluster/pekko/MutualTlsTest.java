package dev.ninegrid.server.cluster.pekko;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.net.ServerTls;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MutualTlsTest {
    @TempDir
    Path folder;

    private MutualTls withNewKey(String name) throws IOException {
        ServerTls.writeNewPem(folder.resolve(name));
        return new MutualTls(folder.resolve(name));
    }

    @Test
    void onlyHoldersOfTheKeyAreAdmitted() throws Exception {
        MutualTls node = withNewKey("cluster.pem");
        SslContextBuilder trusting = SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null);

        assertTrue(admits(node, new MutualTls(folder.resolve("cluster.pem")).createClientSSLEngine("", 0)));
        assertFalse(admits(node, withNewKey("other.pem").createClientSSLEngine("", 0)));
        assertFalse(admits(node, trusting.build().newEngine(ByteBufAllocator.DEFAULT)));
        File other = folder.resolve("other.pem").toFile();
        assertFalse(admits(node, trusting.keyManager(other, other).build().newEngine(ByteBufAllocator.DEFAULT)));
    }

    @Test
    void nodesMayHaveKeysOfTheirOwnFromOneAuthority() throws Exception {
        CertificateBuilder builder = new CertificateBuilder().ecp256();
        X509Bundle authority = builder.copy()
                .subject("CN=Ours")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        var nodes = new ArrayList<MutualTls>();
        for (String name : List.of("a", "b")) {
            X509Bundle own = builder.copy().subject("CN=" + name).buildIssuedBy(authority);
            nodes.add(new MutualTls(Files.writeString(
                    folder.resolve(name),
                    (own.getPrivateKeyPEM() + own.getCertificatePEM() + authority.getCertificatePEM())
                            .replaceAll("\\R", " \r\n"))));
        }

        assertTrue(admits(nodes.get(0), nodes.get(1).createClientSSLEngine("", 0)));
    }

    private static boolean admits(MutualTls node, SSLEngine visitor) {
        var guard = new SslHandler(node.createServerSSLEngine("", 0));
        var server = new EmbeddedChannel(guard);
        var client = new EmbeddedChannel(new SslHandler(visitor));
        try {
            while (!guard.handshakeFuture().isDone()) {
                client.outboundMessages().forEach(server::writeInbound);
                client.outboundMessages().clear();
                server.outboundMessages().forEach(client::writeInbound);
                server.outboundMessages().clear();
            }
        } catch (DecoderException refused) {
            return false;
        }
        return guard.handshakeFuture().isSuccess();
    }
}

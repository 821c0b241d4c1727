package dev.ninegrid.server.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.testing.ObstacleMap;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.interfaces.ECPrivateKey;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds of key file that docs/hosting.md promises, each in a handshake with a real client. */
@Tag("slow")
class CertificateFilesTest {
    @ParameterizedTest
    @CsvSource({
        "rsa2048, PRIVATE KEY",
        "rsa2048, RSA PRIVATE KEY",
        "ecp256, PRIVATE KEY",
        "ecp256, EC PRIVATE KEY",
        "ecp384, PRIVATE KEY",
        "ed25519, PRIVATE KEY"
    })
    void clientSeesTheOperatorsCertificate(CertificateBuilder.Algorithm algorithm, String label, @TempDir Path folder)
            throws Exception {
        X509Bundle authority = new CertificateBuilder()
                .subject("CN=Authority")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        X509Bundle issued = new CertificateBuilder()
                .algorithm(algorithm)
                .subject("CN=localhost")
                .buildIssuedBy(authority);
        Path chain = Files.writeString(folder.resolve("fullchain.pem"), issued.getCertificatePathPEM());
        Path key = Files.writeString(folder.resolve("privkey.pem"), issued.getPrivateKeyPEM());
        if (!label.equals("PRIVATE KEY")) {
            try (var writer = new PemWriter(Files.newBufferedWriter(key))) {
                writer.writeObject(new PemObject(label, traditionalForm(issued.getKeyPair())));
            }
        }
        assertEquals("-----BEGIN " + label + "-----", Files.readAllLines(key).get(0));

        try (GameServer server =
                        GameServer.start(new ServerSetup().certificate(chain, key), GameSource.map(ObstacleMap.map()));
                var connector = new Connector(1)) {
            var address = new ServerAddress("127.0.0.1", server.address().getPort());

            assertEquals(
                    Optional.of(Fingerprint.of(issued.getCertificate())),
                    connector.probe(address).get().fingerprint());
        }
    }

    /** As OpenSSL writes it: PKCS #1 for RSA, and SEC 1 with the curve and the public key for P-256. */
    private static byte[] traditionalForm(KeyPair pair) throws IOException {
        PrivateKeyInfo info = PrivateKeyInfo.getInstance(pair.getPrivate().getEncoded());
        if (pair.getPrivate() instanceof ECPrivateKey curveKey) {
            return new org.bouncycastle.asn1.sec.ECPrivateKey(
                            256,
                            curveKey.getS(),
                            SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded())
                                    .getPublicKeyData(),
                            info.getPrivateKeyAlgorithm().getParameters())
                    .getEncoded();
        }
        return info.getPrivateKey().getOctets();
    }
}

package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.text.UserMessage;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one server's certificates against an expected fingerprint, a pin or the public authorities. The handshake
 * calls it off the network thread.
 */
public final class ServerTrustManager extends X509ExtendedTrustManager {
    private final ServerAddress server;
    private final KnownServers known;
    private final @Nullable String expected;

    /** @param expected the one fingerprint to accept, or null to go by the known servers */
    public ServerTrustManager(ServerAddress server, KnownServers known, @Nullable String expected) {
        this.server = server;
        this.known = known;
        this.expected = expected;
    }

    boolean expectsGivenCertificate() {
        return expected != null;
    }

    /** Blocks. */
    boolean expectsPinnedCertificate() {
        return expected == null && known.has(server);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        String shown = Fingerprint.of(chain[0]);
        try {
            if (expected == null) {
                known.check(server, shown, isIssuedByAuthority(chain, authType, engine));
            } else if (!expected.equals(shown)) {
                throw new ClientException(UserMessage.of(
                        "The certificate of %s is %s, not the expected %s, so nothing was sent."
                                + " Ask its host which is right.",
                        server, shown, expected));
            }
        } catch (ClientException refusal) {
            throw new CertificateException(refusal);
        }
    }

    /**
     * Whether a public authority has issued the certificate. The system's trust manager also checks the engine's host
     * name.
     */
    private static boolean isIssuedByAuthority(X509Certificate[] chain, String authType, SSLEngine engine) {
        // A self-signed certificate needs no check, which avoids the slow loading of the system's authorities.
        if (chain[0].getIssuerX500Principal().equals(chain[0].getSubjectX500Principal())) {
            return false;
        }
        try {
            var authorities = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            authorities.init((KeyStore) null);
            ((X509ExtendedTrustManager) authorities.getTrustManagers()[0]).checkServerTrusted(chain, authType, engine);
            return true;
        } catch (GeneralSecurityException untrusted) {
            return false;
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static CertificateException unused() {
        return new CertificateException("Only a server's certificate is judged here, and only for an engine.");
    }
}

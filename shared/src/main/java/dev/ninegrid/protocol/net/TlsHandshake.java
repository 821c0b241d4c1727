package dev.ninegrid.protocol.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** The client's side of a TLS handshake. */
public final class TlsHandshake {
    private TlsHandshake() {}

    /**
     * Starts the handshake. Until it succeeds, errors are reported only through the future, and not down the pipeline.
     */
    public static Future<Channel> over(Channel channel, SslHandler secure) {
        var errorSink = new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                var unused = context.close();
            }
        };
        channel.pipeline().addLast(secure, errorSink);
        return secure.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                channel.pipeline().remove(errorSink);
            }
        });
    }

    /** The fingerprint of the peer's certificate. Empty unless the handshake has succeeded. */
    public static Optional<String> fingerprintShownTo(SslHandler secure) {
        try {
            return secure.handshakeFuture().isSuccess()
                    ? Optional.of(Fingerprint.of(
                            (X509Certificate) secure.engine().getSession().getPeerCertificates()[0]))
                    : Optional.empty();
        } catch (SSLException | CertificateException e) {
            throw new IllegalStateException("The handshake has read the certificate already.", e);
        }
    }
}

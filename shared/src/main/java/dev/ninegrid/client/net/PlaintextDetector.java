package dev.ninegrid.client.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Notes whether the first byte from a server could begin a TLS record, and then leaves the pipeline. A failed
 * handshake's exception does not tell, since its type depends on the TLS provider.
 */
final class PlaintextDetector extends ChannelInboundHandlerAdapter {
    /** TLS 1.3's content types run from change_cipher_spec to application_data. */
    private static final int FIRST_CONTENT_TYPE = 20;

    private static final int LAST_CONTENT_TYPE = 23;

    private boolean plaintext;

    boolean sawPlaintext() {
        return plaintext;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof ByteBuf bytes && bytes.isReadable()) {
            int first = bytes.getUnsignedByte(bytes.readerIndex());
            plaintext = first < FIRST_CONTENT_TYPE || first > LAST_CONTENT_TYPE;
            context.pipeline().remove(this);
        }
        context.fireChannelRead(message);
    }
}

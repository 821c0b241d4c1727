package dev.ninegrid.protocol.net;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.ninegrid.text.UserMessage;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.TooLongFrameException;
import java.util.List;

/**
 * Cuts a stream into length-prefixed messages. A length over the limit is refused before its bytes are awaited.
 *
 * <p>The first fault is thrown down the pipeline, and all that follows it is discarded.
 */
public final class MessageDecoder extends ByteToMessageDecoder {
    private static final int MAX_PREFIX_BYTES = 5;
    private static final long INCOMPLETE = -1;

    private final Parser<?> parser;
    private int maxBytes;
    private boolean broken;

    public MessageDecoder(Parser<?> parser, int maxBytes) {
        this.parser = parser;
        this.maxBytes = maxBytes;
    }

    /** Changes the size limit, from the next message on. */
    public void setLimit(int bytes) {
        maxBytes = bytes;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (broken) {
            in.skipBytes(in.readableBytes());
            return;
        }
        try {
            decodeOne(in, out);
        } catch (DecoderException fault) {
            broken = true;
            throw fault;
        }
    }

    private void decodeOne(ByteBuf in, List<Object> out) {
        int start = in.readerIndex();
        long length = readLength(in);
        if (length > maxBytes) {
            throw new TooLongFrameException("a message of " + length + " bytes, where the limit is " + maxBytes);
        }
        if (length == INCOMPLETE || in.readableBytes() < length) {
            in.readerIndex(start);
            return;
        }
        try {
            out.add(parser.parseFrom(in.readSlice((int) length).nioBuffer()));
        } catch (InvalidProtocolBufferException e) {
            throw new NotAMessageException(e);
        }
    }

    private static long readLength(ByteBuf in) {
        long length = 0;
        for (int index = 0; index < MAX_PREFIX_BYTES; index++) {
            if (!in.isReadable()) {
                return INCOMPLETE;
            }
            byte next = in.readByte();
            length |= (long) (next & 0x7F) << (7 * index);
            if (next >= 0) {
                return length;
            }
        }
        throw new CorruptedFrameException("bytes that do not start with a message's length");
    }

    private static final class NotAMessageException extends CorruptedFrameException implements UserMessage.Source {
        private static final long serialVersionUID = 1;
        private static final UserMessage MESSAGE = UserMessage.of("bytes that are not a Ninegrid message");

        NotAMessageException(Throwable cause) {
            super(MESSAGE.english(), cause);
        }

        @Override
        public UserMessage userMessage() {
            return MESSAGE;
        }
    }
}

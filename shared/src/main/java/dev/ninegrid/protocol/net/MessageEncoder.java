package dev.ninegrid.protocol.net;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.MessageLite;
import com.google.protobuf.WireFormat;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes length-prefixed messages. The caller owns the buffers, so it can share one among many connections. */
public final class MessageEncoder {
    private MessageEncoder() {}

    public static ByteBuf encode(ByteBufAllocator allocator, MessageLite message) {
        byte[] bytes = delimited(message);
        return allocator.ioBuffer(bytes.length).writeBytes(bytes);
    }

    /**
     * Builds a server message whose only field is the concatenation of encoded parts. Protobuf parses concatenated
     * messages as one, so a cell's block is encoded once and only copied for each viewer.
     */
    public static byte[] assemble(int field, List<ByteString> parts) {
        int size = sizeOf(parts);
        return written(CodedOutputStream.computeTagSize(field) + prefixedSize(size), out -> {
            out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
            out.writeUInt32NoTag(size);
            for (ByteString part : parts) {
                out.writeRawBytes(part);
            }
        });
    }

    /** Prefixes a message with its length. */
    public static byte[] delimited(byte[] message) {
        return written(prefixedSize(message.length), out -> out.writeByteArrayNoTag(message));
    }

    /** Prefixes a message with its length. */
    public static byte[] delimited(MessageLite message) {
        return written(prefixedSize(message.getSerializedSize()), out -> out.writeMessageNoTag(message));
    }

    private static int sizeOf(List<ByteString> parts) {
        int size = 0;
        for (ByteString part : parts) {
            size += part.size();
        }
        return size;
    }

    /** The size of a message including its length prefix. */
    public static int prefixedSize(int size) {
        return CodedOutputStream.computeUInt32SizeNoTag(size) + size;
    }

    private static byte[] written(int size, BodyWriter body) {
        byte[] bytes = new byte[size];
        try {
            body.writeTo(CodedOutputStream.newInstance(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    private interface BodyWriter {
        void writeTo(CodedOutputStream out) throws IOException;
    }
}

package dev.ninegrid.protocol.net;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Encrypts and decrypts the datagrams of one UDP link with AES-GCM, and rejects replays.
 *
 * <p>A datagram consists of the link's id (only toward the server), a counter and the encrypted message.
 */
public final class DatagramCipher {
    public static final int KEY_BYTES = 16;

    private static final int TAG_BYTES = AesGcm.TAG_BYTES;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    /** The bytes that encryption adds to a server's datagram. */
    public static final int SERVER_OVERHEAD = Integer.BYTES + TAG_BYTES;

    private final int link;
    private final boolean atServer;
    private final AesGcm cipher;
    private int sent;
    private int newest;

    /** Bit n is set if the datagram n before the newest has come. */
    private long seen = 1;

    private DatagramCipher(Wire.UdpKey secret, boolean atServer) {
        if (secret.getKey().size() != KEY_BYTES) {
            throw new IllegalArgumentException("a UDP key of " + secret.getKey().size() + " bytes");
        }
        this.atServer = atServer;
        link = secret.getLink();
        cipher = new AesGcm(secret.getKey().toByteArray());
    }

    public static DatagramCipher atServer(Wire.UdpKey secret) {
        return new DatagramCipher(secret, true);
    }

    public static DatagramCipher atClient(Wire.UdpKey secret) {
        return new DatagramCipher(secret, false);
    }

    /** The link that a datagram to the server claims to belong to. */
    public static OptionalInt linkOf(byte[] datagram) {
        return datagram.length < Integer.BYTES ? OptionalInt.empty() : OptionalInt.of((int) INTS.get(datagram, 0));
    }

    /** Empty once the counter has run out, since a nonce must never be used twice. */
    public Optional<byte[]> seal(byte[] message) {
        byte[] datagram = new byte[headerBytes(!atServer) + message.length + TAG_BYTES];
        return seal(message, message.length, datagram) < 0 ? Optional.empty() : Optional.of(datagram);
    }

    /** Seals into another array, and returns the datagram's length, or -1 once the counter has run out. */
    public int seal(byte[] message, int length, byte[] datagram) {
        if (sent == Integer.MAX_VALUE) {
            return -1;
        }
        int header = headerBytes(!atServer);
        if (!atServer) {
            INTS.set(datagram, 0, link);
        }
        INTS.set(datagram, header - Integer.BYTES, ++sent);
        cipher.seal(noncePrefix(!atServer), sent, message, length, datagram, header);
        return header + length + TAG_BYTES;
    }

    /** Empty for a datagram that is forged, damaged, too large, a repeat, or too old to tell. */
    public <T> Optional<T> open(byte[] datagram, Parser<T> parser) {
        byte[] message = new byte[datagram.length];
        int length = open(datagram, datagram.length, message);
        try {
            return length < 0 ? Optional.empty() : Optional.of(parser.parseFrom(message, 0, length));
        } catch (InvalidProtocolBufferException notOurs) {
            return Optional.empty();
        }
    }

    /** Decrypts into another array, and returns the message's length, or -1 if the datagram is rejected. */
    public int open(byte[] datagram, int length, byte[] message) {
        int header = headerBytes(atServer);
        int messageLength = length - header - TAG_BYTES;
        if (messageLength < 0 || length > Protocol.MAX_DATAGRAM_BYTES) {
            return -1;
        }
        int counter = (int) INTS.get(datagram, header - Integer.BYTES);
        long age = (long) newest - counter;
        if (age >= Long.SIZE
                || (age >= 0 && (seen >>> age & 1) != 0)
                || !cipher.open(noncePrefix(atServer), counter, datagram, header, messageLength, message)) {
            return -1;
        }
        seen = age >= 0 ? seen | 1L << age : (-age < Long.SIZE ? seen << -age : 0) | 1;
        newest = Math.max(newest, counter);
        return messageLength;
    }

    private static int headerBytes(boolean toServer) {
        return toServer ? 2 * Integer.BYTES : Integer.BYTES;
    }

    /** The nonce is the direction, the link and the counter. */
    private long noncePrefix(boolean toServer) {
        return (toServer ? 1L << Integer.SIZE : 0) | Integer.toUnsignedLong(link);
    }
}

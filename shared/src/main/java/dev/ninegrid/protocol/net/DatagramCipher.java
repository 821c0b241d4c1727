package dev.ninegrid.protocol.net;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.OptionalInt;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts and decrypts the datagrams of one UDP link with AES-GCM, and rejects replays.
 *
 * <p>A datagram consists of the link's id (only toward the server), a counter and the encrypted message.
 */
public final class DatagramCipher {
    public static final int KEY_BYTES = 16;

    private static final int TAG_BYTES = 12;
    private static final int NONCE_BYTES = 12;

    /** The bytes that encryption adds to a server's datagram. */
    public static final int SERVER_OVERHEAD = Integer.BYTES + TAG_BYTES;

    private final int link;
    private final SecretKeySpec key;
    private final boolean atServer;
    private final Cipher cipher;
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
        key = new SecretKeySpec(secret.getKey().toByteArray(), "AES");
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has AES-GCM.", e);
        }
    }

    public static DatagramCipher atServer(Wire.UdpKey secret) {
        return new DatagramCipher(secret, true);
    }

    public static DatagramCipher atClient(Wire.UdpKey secret) {
        return new DatagramCipher(secret, false);
    }

    /** The link that a datagram to the server claims to belong to. */
    public static OptionalInt linkOf(byte[] datagram) {
        return datagram.length < Integer.BYTES
                ? OptionalInt.empty()
                : OptionalInt.of(ByteBuffer.wrap(datagram).getInt());
    }

    /** Empty once the counter has run out, since a nonce must never be used twice. */
    public Optional<byte[]> seal(byte[] message) {
        if (sent == Integer.MAX_VALUE) {
            return Optional.empty();
        }
        int header = headerBytes(!atServer);
        var datagram = ByteBuffer.allocate(header + message.length + TAG_BYTES);
        if (!atServer) {
            datagram.putInt(link);
        }
        datagram.putInt(++sent);
        try {
            cipher.init(Cipher.ENCRYPT_MODE, key, nonce(!atServer, sent));
            cipher.doFinal(message, 0, message.length, datagram.array(), header);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A datagram could not be sealed.", e);
        }
        return Optional.of(datagram.array());
    }

    /** Empty for a datagram that is forged, damaged, too large, a repeat, or too old to tell. */
    public <T> Optional<T> open(byte[] datagram, Parser<T> parser) {
        int header = headerBytes(atServer);
        if (datagram.length < header + TAG_BYTES || datagram.length > Protocol.MAX_DATAGRAM_BYTES) {
            return Optional.empty();
        }
        int counter = ByteBuffer.wrap(datagram).getInt(header - Integer.BYTES);
        long age = (long) newest - counter;
        if (age >= Long.SIZE || (age >= 0 && (seen >>> age & 1) != 0)) {
            return Optional.empty();
        }
        try {
            cipher.init(Cipher.DECRYPT_MODE, key, nonce(atServer, counter));
            byte[] message = cipher.doFinal(datagram, header, datagram.length - header);
            seen = age >= 0 ? seen | 1L << age : (-age < Long.SIZE ? seen << -age : 0) | 1;
            newest = Math.max(newest, counter);
            return Optional.of(parser.parseFrom(message));
        } catch (GeneralSecurityException | InvalidProtocolBufferException notOurs) {
            return Optional.empty();
        }
    }

    private static int headerBytes(boolean toServer) {
        return toServer ? 2 * Integer.BYTES : Integer.BYTES;
    }

    private GCMParameterSpec nonce(boolean toServer, int counter) {
        byte[] nonce = ByteBuffer.allocate(NONCE_BYTES)
                .putInt(toServer ? 1 : 0)
                .putInt(link)
                .putInt(counter)
                .array();
        return new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce);
    }
}

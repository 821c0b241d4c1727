package dev.ninegrid.server.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.LinuxSocket;
import io.netty.channel.epoll.Native;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Linux's system call for sending many datagrams at once, for one thread.
 *
 * <p>Netty offers it only through a channel, which belongs to a single thread and needs several objects for each
 * datagram. So this calls Netty's internal binding. If another version of Netty lacks that, datagrams go one by one.
 */
final class Sendmmsg {
    private static final @Nullable Binding BINDING = bind();

    /** Methods of Netty's {@code NativeDatagramPacketArray}, whose type is erased since it is not public. */
    private record Binding(
            MethodHandle create,
            MethodHandle clear,
            MethodHandle add,
            MethodHandle packets,
            MethodHandle release,
            MethodHandle send) {}

    private final Object array;

    private Sendmmsg(Object array) {
        this.array = array;
    }

    private static @Nullable Binding bind() {
        if (!Epoll.isAvailable() || !Native.IS_SUPPORTING_SENDMMSG) {
            return null;
        }
        try {
            Class<?> type = Class.forName("io.netty.channel.epoll.NativeDatagramPacketArray");
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
            MethodType noResult = MethodType.methodType(void.class);
            MethodHandle packets = lookup.unreflect(type.getDeclaredMethod("packets"));
            MethodType add = MethodType.methodType(
                    boolean.class, ByteBuf.class, int.class, int.class, int.class, InetSocketAddress.class);
            MethodType send = MethodType.methodType(int.class, packets.type().returnType(), int.class, int.class);
            return new Binding(
                    erased(lookup.findConstructor(type, noResult)),
                    erased(lookup.findVirtual(type, "clear", noResult)),
                    erased(lookup.findVirtual(type, "add0", add)),
                    erased(packets),
                    erased(lookup.findVirtual(type, "release", noResult)),
                    erased(lookup.findVirtual(LinuxSocket.class, "sendmmsg", send)));
        } catch (ReflectiveOperationException e) {
            LoggerFactory.getLogger(Sendmmsg.class)
                    .info("Datagrams are sent one by one, since Netty's sendmmsg is out of reach: {}", e.toString());
            return null;
        }
    }

    private static MethodHandle erased(MethodHandle method) {
        return method.asType(method.type().erase());
    }

    /** Returns null where the call is not available. */
    static @Nullable Sendmmsg create() {
        try {
            return BINDING == null
                    ? null
                    : new Sendmmsg((Object) BINDING.create().invokeExact());
        } catch (Throwable e) {
            throw new IllegalStateException("Netty could not allocate a batch of datagrams.", e);
        }
    }

    /** Returns how many of the queue's oldest datagrams were sent, which is 0 if the socket's buffer is full. */
    int send(Socket socket, DatagramQueue queue, int limit) throws IOException {
        Binding netty = Objects.requireNonNull(BINDING);
        try {
            netty.clear().invokeExact(array);
            Object bytes = queue.bytes();
            int offset = queue.bytes().readerIndex();
            int count = 0;
            while (count < limit
                    && (boolean) netty.add().invokeExact(array, bytes, offset, queue.length(count), 0, (Object)
                            queue.recipient(count))) {
                offset += queue.length(count++);
            }
            return (int) netty.send()
                    .invokeExact((Object) socket, (Object) netty.packets().invokeExact(array), 0, count);
        } catch (IOException | RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("Netty's sendmmsg failed.", e);
        }
    }

    void release() {
        try {
            Objects.requireNonNull(BINDING).release().invokeExact(array);
        } catch (Throwable e) {
            throw new IllegalStateException("Netty could not free a batch of datagrams.", e);
        }
    }
}

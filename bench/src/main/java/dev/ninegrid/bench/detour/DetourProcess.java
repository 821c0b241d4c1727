package dev.ninegrid.bench.detour;

import dev.ninegrid.world.Position;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A running program of {@code bench/detour}. It times its own work, so the messages cost Detour nothing. */
public final class DetourProcess implements AutoCloseable {
    private final Path program;
    private final Process process;
    private final DataInputStream replies;

    public DetourProcess(Path program) {
        this.program = program;
        try {
            process = new ProcessBuilder(program.toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    "Cannot start " + program + ". Compile it with bench/detour/build.", failure);
        }
        replies = new DataInputStream(process.getInputStream());
    }

    /** Sends each point's x and y in tiles, as one message. */
    public void send(Stream<Position> points) {
        send(points.flatMapToDouble(point -> DoubleStream.of(point.tileX(), point.tileY()))
                .toArray());
    }

    public void send(double... message) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Double.BYTES * message.length)
                .order(ByteOrder.nativeOrder());
        bytes.putInt(message.length).asDoubleBuffer().put(message);
        try {
            process.getOutputStream().write(bytes.array());
            process.getOutputStream().flush();
        } catch (IOException failure) {
            throw ended(failure);
        }
    }

    public double[] receive() {
        double[] message = new double[read(Integer.BYTES).getInt()];
        read(Double.BYTES * message.length).asDoubleBuffer().get(message);
        return message;
    }

    private ByteBuffer read(int count) {
        byte[] bytes = new byte[count];
        try {
            replies.readFully(bytes);
        } catch (IOException failure) {
            throw ended(failure);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    private UncheckedIOException ended(IOException cause) {
        return new UncheckedIOException(
                program + " has ended early. Its own message, if it gave one, is above.", cause);
    }

    @Override
    public void close() {
        process.destroy();
    }
}

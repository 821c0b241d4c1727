package dev.ninegrid.server.zone.recording;

import com.google.protobuf.ByteString;
import dev.ninegrid.server.game.rules.RuleSet;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns the outcome of {@code zone.async} work into bytes for a recording, and back.
 *
 * <p>The rules never get the exception of failed work, so only its description and stack are kept, for the report.
 */
public final class AsyncResultCodec {
    private static final int MAX_STACK_LINES = 32;
    private static final int MAX_DESCRIPTION_LENGTH = 2_000;

    private record StackLine(
            @Nullable String module,
            String type,
            String method,
            @Nullable String file,
            int line) {}

    private record Failure(String description, List<StackLine> stack) {}

    /** Stands for the exception that the work threw while it was recorded. */
    private static final class RecordedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        RecordedException(Failure failure) {
            super(failure.description());
            setStackTrace(failure.stack().stream()
                    .map(at -> new StackTraceElement(
                            null, at.module(), null, at.type(), at.method(), at.file(), at.line()))
                    .toArray(StackTraceElement[]::new));
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The message already names the recorded class.
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    private AsyncResultCodec() {}

    /** Empty if the value is not plain data, or is too large. It never throws. */
    public static Optional<ByteString> encode(@Nullable Object value, @Nullable Throwable failure) {
        ByteString.Output bytes = ByteString.newOutput();
        try {
            var out = new DataOutputStream(bytes);
            out.writeBoolean(failure != null);
            new PlainDataWriter(out).write(failure == null ? value : describe(failure));
            return Optional.of(bytes.toByteString());
        } catch (IOException | ReflectiveOperationException | RuntimeException | StackOverflowError | LinkageError no) {
            return Optional.empty();
        }
    }

    private static Failure describe(Throwable failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        return new Failure(
                StringUtils.abbreviate(root.toString(), MAX_DESCRIPTION_LENGTH),
                Stream.of(root.getStackTrace())
                        .limit(MAX_STACK_LINES)
                        .map(at -> new StackLine(
                                at.getModuleName(),
                                at.getClassName(),
                                at.getMethodName(),
                                at.getFileName(),
                                at.getLineNumber()))
                        .toList());
    }

    /** A completed or failed future. Empty if the bytes are damaged, or name types that these rules no longer have. */
    public static Optional<CompletableFuture<Object>> decode(ByteString bytes, RuleSet rules) {
        try {
            var in = new DataInputStream(bytes.newInput());
            boolean failed = in.readBoolean();
            Object value = (failed
                            ? new PlainDataReader(
                                    in,
                                    Failure.class.getClassLoader(),
                                    type -> type.getNestHost() == AsyncResultCodec.class)
                            : PlainDataReader.ofGame(in, rules.classLoader()))
                    .read();
            if (!failed) {
                return Optional.of(CompletableFuture.completedFuture(value));
            }
            return value instanceof Failure failure
                    ? Optional.of(CompletableFuture.failedFuture(new RecordedException(failure)))
                    : Optional.empty();
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError unfit) {
            return Optional.empty();
        }
    }
}

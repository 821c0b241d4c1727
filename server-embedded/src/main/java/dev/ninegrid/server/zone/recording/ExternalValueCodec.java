package dev.ninegrid.server.zone.recording;

import dev.ninegrid.nav.Route;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.zone.external.ExternalInputs;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Encodes the values that a zone gets from its {@link ExternalInputs}, and decodes them. */
public final class ExternalValueCodec {
    private ExternalValueCodec() {}

    static Tape.Question.Builder question(ExternalInputs.Source source, long key) {
        return Tape.Question.newBuilder().setSource(encode(source)).setKey(key);
    }

    public static Tape.Source encode(ExternalInputs.Source source) {
        return Tape.Source.valueOf(source.name());
    }

    /** The future must be complete. */
    static Tape.ExternalValue encodeResult(ExternalInputs.Source source, CompletableFuture<?> result) {
        return result.handle((value, failure) -> encode(source, value, failure)).join();
    }

    /** The result has no kind for a value that is absent or is not data. */
    static Tape.ExternalValue encode(
            ExternalInputs.Source source, @Nullable Object value, @Nullable Throwable failure) {
        var encoded = Tape.ExternalValue.newBuilder();
        Object present = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        if (source == ExternalInputs.Source.ASYNC) {
            AsyncResultCodec.encode(value, failure).ifPresent(encoded::setObject);
        } else if (present instanceof Route route) {
            encoded.getRouteBuilder()
                    .addAllCorners(
                            route.corners().stream().map(WorldCodec::encode).toList())
                    .setPartial(route.partial());
        } else if (present instanceof Long millis) {
            encoded.setMillis(millis);
        } else if (present instanceof List<?> messages) {
            Tape.ExternalValue.Mail.Builder mail = encoded.getMailBuilder();
            messages.stream()
                    .map(MailTable.WaitingMessage.class::cast)
                    .forEach(message -> mail.addMessagesBuilder()
                            .setNumber(message.number())
                            .setBody(message.body()));
        }
        return encoded.build();
    }

    /** Returns a completed future, or nothing if the value has to be computed again. */
    public static Optional<CompletableFuture<Object>> decode(
            ExternalInputs.Source source, Tape.ExternalValue value, RuleSet rules) {
        return switch (source) {
            case SEARCH, DETOUR_SEARCH -> routeOf(value).map(CompletableFuture::completedFuture);
            case SHORT_SEARCH -> Optional.of(CompletableFuture.completedFuture(routeOf(value)));
            case CALENDAR -> Optional.of(CompletableFuture.completedFuture(value.getMillis()));
            case ASYNC -> value.hasObject() ? AsyncResultCodec.decode(value.getObject(), rules) : Optional.empty();
            case MAIL ->
                Optional.of(
                        value.hasMail()
                                ? CompletableFuture.completedFuture(value.getMail().getMessagesList().stream()
                                        .map(message ->
                                                new MailTable.WaitingMessage(message.getNumber(), message.getBody()))
                                        .toList())
                                : CompletableFuture.failedFuture(new IOException("The database failed.")));
        };
    }

    private static Optional<Route> routeOf(Tape.ExternalValue value) {
        return value.hasRoute()
                ? Optional.of(new Route(
                        value.getRoute().getCornersList().stream()
                                .map(WorldCodec::decodePosition)
                                .toList(),
                        value.getRoute().getPartial()))
                : Optional.empty();
    }
}

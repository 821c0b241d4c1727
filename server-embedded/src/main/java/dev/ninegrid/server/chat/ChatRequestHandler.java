package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Executes players' chat requests. A request that waits for a game server delays only that player's later ones. */
final class ChatRequestHandler {
    /**
     * Measured from a request's arrival. It is shorter than the client's own timeout, so that no line is published
     * after the client has given up on it.
     */
    private static final Duration REQUEST_TIMEOUT = Protocol.SILENCE_LIMIT.minusSeconds(2);

    private final RecipientRegistry registry;
    private final QualifiedNames names;
    private final LinePublisher publisher;
    private final UnconfirmedWhisperSaver whisperSaver;
    private final WhisperResolver whispers;
    private final Function<String, GameServerSession> gameServers;
    private final Ticker ticker;
    private final InstantSource clock;

    ChatRequestHandler(
            RecipientRegistry registry,
            QualifiedNames names,
            LinePublisher publisher,
            UnconfirmedWhisperSaver whisperSaver,
            WhisperResolver whispers,
            Function<String, GameServerSession> gameServers,
            Ticker ticker,
            InstantSource clock) {
        this.registry = registry;
        this.names = names;
        this.publisher = publisher;
        this.whisperSaver = whisperSaver;
        this.whispers = whispers;
        this.gameServers = gameServers;
        this.ticker = ticker;
        this.clock = clock;
    }

    void serve(ChatMember member, Wire.ChatRequest request, Consumer<Wire.Answer> reply) {
        long deadline = ticker.nanoTime() + REQUEST_TIMEOUT.toNanos();
        var unused = RequestRefusedException.answerTo(() -> {
                    RequestRefusedException.consumeOrRefuse(
                            member.allowance,
                            UserMessage.of("You are chatting too fast. Wait a moment and send it again."));
                    CompletableFuture<UserMessage> done =
                            member.lastRequest.thenCompose(before -> execute(member, request, deadline));
                    member.lastRequest = done.exceptionally(failure -> UserMessage.EMPTY);
                    return done;
                })
                .thenAccept(reply);
    }

    private CompletableFuture<UserMessage> execute(ChatMember member, Wire.ChatRequest request, long deadline) {
        if (request.hasSay() || request.getCircle().getVerb() == Wire.Circle.Verb.INVITE) {
            requireMaySpeak(member);
        }
        if (!request.hasSay()) {
            return ask(member, Inner.Ask.newBuilder().setRequest(withLocalNames(request, member.creator)), deadline)
                    .thenApply(reply -> UserMessageCodec.reasonOf(reply.getAnswer()));
        }
        Wire.Say say = request.getSay();
        RequestRefusedException.refuseIf(ChatLineSyntax.problem(say.getText()));
        return say.hasPlayer() && say.getUnquoted()
                ? whispers.resolve(member, say, deadline).thenCompose(resolved -> {
                    RequestRefusedException.refuseIf(ChatLineSyntax.problem(resolved.getText()));
                    return deliver(member, resolved, deadline);
                })
                : deliver(member, say, deadline);
    }

    private CompletableFuture<UserMessage> deliver(ChatMember member, Wire.Say say, long deadline) {
        return withItems(member, ChatLineSyntax.parse(say), deadline)
                .thenCompose(parts -> isChecked(member, say)
                        ? ask(member, Inner.Ask.newBuilder().setSpeak(true), deadline)
                                .thenApply(reply -> parts)
                        : CompletableFuture.completedFuture(parts))
                .thenCompose(parts -> {
                    requireMaySpeak(member);
                    return say.hasPlayer()
                            ? whisper(member, say, parts, deadline)
                            : speak(member, say.getChannel(), parts);
                });
    }

    private static boolean isChecked(ChatMember member, Wire.Say say) {
        String checked = member.declared().getCheckedChannel();
        return !checked.isEmpty() && UntrustedText.nameKey(checked).equals(UntrustedText.nameKey(say.getChannel()));
    }

    /** Strips the home server's name from NAME@SERVER, a form that game servers do not understand. */
    private Wire.ChatRequest withLocalNames(Wire.ChatRequest request, String home) {
        Wire.ChatRequest.Builder local = request.toBuilder();
        if (request.hasCircle()) {
            local.getCircleBuilder()
                    .setPlayer(names.shortest(request.getCircle().getPlayer(), home));
        } else if (request.hasIgnore()) {
            local.getIgnoreBuilder().setName(names.shortest(request.getIgnore().getName(), home));
        }
        return local.build();
    }

    private void requireMaySpeak(ChatMember member) {
        if (!registry.has(member)) {
            throw RequestRefusedException.forbidden(UserMessage.of("You have left the game."));
        }
        long mutedMs = member.declared().getMutedUntilMs() - clock.millis();
        if (mutedMs > 0) {
            long minutes = Duration.ofMillis(mutedMs - 1).toMinutes() + 1;
            throw RequestRefusedException.forbidden(UserMessage.of(
                    "A moderator has muted you. You can speak again in %s.",
                    minutes == 1 ? UserMessage.of("1 minute") : UserMessage.of("%d minutes", minutes)));
        }
    }

    private CompletableFuture<List<Wire.ChatPart>> withItems(
            ChatMember member, List<Wire.ChatPart> parts, long deadline) {
        List<String> items = parts.stream()
                .filter(Wire.ChatPart::hasItem)
                .map(Wire.ChatPart::getText)
                .toList();
        if (items.isEmpty()) {
            return CompletableFuture.completedFuture(parts);
        }
        return ask(
                        member,
                        Inner.Ask.newBuilder()
                                .setItems(Inner.Ask.Items.newBuilder().addAllNames(items)),
                        deadline)
                .thenApply(reply -> {
                    Iterator<Wire.ChatPart> checked = reply.getItemsList().iterator();
                    return parts.stream()
                            .map(part -> part.hasItem() ? checked.next() : part)
                            .toList();
                });
    }

    private CompletableFuture<Inner.Reply> ask(ChatMember member, Inner.Ask.Builder ask, long deadline) {
        return gameServers.apply(member.creator).ask(ask.setMember(member.id), deadline);
    }

    private CompletableFuture<UserMessage> speak(ChatMember member, String channel, List<Wire.ChatPart> parts) {
        publisher.say(
                member,
                member.channel(channel)
                        .orElseThrow(() -> RequestRefusedException.forbidden(UserMessage.of(
                                "You are not in the channel '%s'. Type /help to see how to join it.",
                                UntrustedText.excerpt(channel)))),
                parts);
        return CompletableFuture.completedFuture(UserMessage.EMPTY);
    }

    private CompletableFuture<UserMessage> whisper(
            ChatMember speaker, Wire.Say say, List<Wire.ChatPart> parts, long deadline) {
        RequestRefusedException.refuseIf(ChatLineSyntax.addressProblem(say.getPlayer()));
        Wire.ChatLine.Name to = names.parse(say.getPlayer(), speaker.creator);
        PlayerKey playerKey = names.keyOf(to, speaker.creator);
        if (playerKey.equals(speaker.playerKey())) {
            throw RequestRefusedException.invalid(UserMessage.of("That is your own name. Whisper to someone else."));
        }
        Wire.ChatLine.Builder line =
                publisher.draft(speaker, parts).setChannel(ChannelNames.WHISPER).setTo(to);
        ChatMember recipient = registry.withKey(playerKey).orElse(null);
        if (recipient != null
                && (recipient.connection != null || !recipient.declared().getGetsLetters())) {
            line.getToBuilder().setName(recipient.declared().getName());
            Wire.ChatLine whisper = line.build();
            publisher.whisper(speaker, whisper, recipient, whisperSaver.watch(recipient, whisper));
            publisher.whisper(speaker, whisper, speaker, 0);
            return CompletableFuture.completedFuture(UserMessage.EMPTY);
        }
        return gameServers
                .apply(playerKey.server())
                .ask(Inner.Ask.newBuilder().setKeep(line), deadline)
                .thenApply(reply -> {
                    line.getToBuilder().setName(reply.getName());
                    publisher.whisper(speaker, line.build(), speaker, 0);
                    return UserMessage.of("%s is away, and gets your whisper on coming back.", reply.getName());
                });
    }
}

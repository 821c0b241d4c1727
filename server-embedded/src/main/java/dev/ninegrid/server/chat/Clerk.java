package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.Denial;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Carries out players' requests. One that waits for a game server holds up that player's later ones, and nobody else's. */
final class Clerk {
    /** From a request's arrival. It is under the client's own patience, so nothing is said after the client has given up. */
    private static final Duration PATIENCE = Protocol.SILENCE_LIMIT.minusSeconds(2);

    private final Register register;
    private final Names names;
    private final Press press;
    private final Safekeeper safekeeper;
    private final WhisperResolver whispers;
    private final Function<String, Host> hosts;
    private final Ticker ticker;
    private final InstantSource clock;

    Clerk(
            Register register,
            Names names,
            Press press,
            Safekeeper safekeeper,
            WhisperResolver whispers,
            Function<String, Host> hosts,
            Ticker ticker,
            InstantSource clock) {
        this.register = register;
        this.names = names;
        this.press = press;
        this.safekeeper = safekeeper;
        this.whispers = whispers;
        this.hosts = hosts;
        this.ticker = ticker;
        this.clock = clock;
    }

    void serve(Member member, Wire.ChatRequest request, Consumer<Wire.Answer> reply) {
        long deadline = ticker.nanoTime() + PATIENCE.toNanos();
        var unused = Denial.answerTo(() -> {
                    Denial.spend(member.allowance, "You are chatting too fast. Wait a moment and send it again.");
                    CompletableFuture<String> done =
                            member.turn.thenCompose(before -> carryOut(member, request, deadline));
                    member.turn = done.exceptionally(failure -> "");
                    return done;
                })
                .thenAccept(reply);
    }

    private CompletableFuture<String> carryOut(Member member, Wire.ChatRequest request, long deadline) {
        if (request.hasSay() || request.getCircle().getVerb() == Wire.Circle.Verb.INVITE) {
            requireVoice(member);
        }
        if (!request.hasSay()) {
            return ask(member, Inner.Ask.newBuilder().setRequest(withLocalNames(request, member.creator)), deadline)
                    .thenApply(reply -> reply.getAnswer().getReason());
        }
        Wire.Say say = request.getSay();
        Denial.refuseIf(ChatText.problem(say.getText()));
        return say.hasPlayer() && say.getUnquoted()
                ? whispers.resolve(member, say, deadline).thenCompose(resolved -> {
                    Denial.refuseIf(ChatText.problem(resolved.getText()));
                    return deliver(member, resolved, deadline);
                })
                : deliver(member, say, deadline);
    }

    private CompletableFuture<String> deliver(Member member, Wire.Say say, long deadline) {
        return withItems(member, ChatText.parse(say.getText(), ChatText.mapLabel(say.getMap())), deadline)
                .thenCompose(parts -> {
                    requireVoice(member);
                    return say.hasPlayer()
                            ? whisper(member, say, parts, deadline)
                            : speak(member, say.getChannel(), parts);
                });
    }

    /** A game server does not know that its own players may be called NAME@SERVER. */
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

    private void requireVoice(Member member) {
        if (!register.has(member)) {
            throw Denial.forbidden("You have left the game.");
        }
        long mutedMs = member.declared().getMutedUntilMs() - clock.millis();
        if (mutedMs > 0) {
            long minutes = Duration.ofMillis(mutedMs - 1).toMinutes() + 1;
            throw Denial.forbidden("A moderator has muted you. You can speak again in " + minutes
                    + (minutes == 1 ? " minute." : " minutes."));
        }
    }

    private CompletableFuture<List<Wire.ChatPart>> withItems(Member member, List<Wire.ChatPart> parts, long deadline) {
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

    private CompletableFuture<Inner.Reply> ask(Member member, Inner.Ask.Builder ask, long deadline) {
        return hosts.apply(member.creator).ask(ask.setMember(member.id), deadline);
    }

    private CompletableFuture<String> speak(Member member, String channel, List<Wire.ChatPart> parts) {
        press.say(
                member,
                member.channel(channel)
                        .orElseThrow(() -> Denial.forbidden("You are not in the channel '" + PlayerText.excerpt(channel)
                                + "'. Join it first; /help tells how.")),
                parts);
        return CompletableFuture.completedFuture("");
    }

    private CompletableFuture<String> whisper(Member speaker, Wire.Say say, List<Wire.ChatPart> parts, long deadline) {
        Denial.refuseIf(ChatText.addressProblem(say.getPlayer()));
        Wire.ChatLine.Name to = names.read(say.getPlayer(), speaker.creator);
        Handle handle = names.handleOf(to, speaker.creator);
        if (handle.equals(speaker.handle())) {
            throw Denial.invalid("That is your own name. Whisper to someone else.");
        }
        Wire.ChatLine.Builder line =
                press.draft(speaker, parts).setChannel(Channels.WHISPER).setTo(to);
        Member reader = register.called(handle).orElse(null);
        if (reader != null && (reader.reader != null || !reader.declared().getGetsLetters())) {
            line.getToBuilder().setName(reader.declared().getName());
            Wire.ChatLine whisper = line.build();
            press.whisper(speaker, whisper, reader, safekeeper.watch(reader, whisper));
            press.whisper(speaker, whisper, speaker, 0);
            return CompletableFuture.completedFuture("");
        }
        return hosts.apply(handle.server())
                .ask(Inner.Ask.newBuilder().setKeep(line), deadline)
                .thenApply(reply -> {
                    line.getToBuilder().setName(reply.getName());
                    press.whisper(speaker, line.build(), speaker, 0);
                    return reply.getName() + " is away, and gets your whisper on coming back.";
                });
    }
}

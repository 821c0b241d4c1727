package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Decides where the name ends in a whisper that was typed without quotes. {@code /w Sunny Finch hi} may be for Sunny or
 * for Sunny Finch. It is delivered if only one of them exists, and refused if both do, since a wrong guess would give a
 * private line to a stranger.
 *
 * <p>A player exists if they are online, have left recently, or have an account. Only the game server knows the
 * accounts. While it cannot answer, the first two criteria decide, so that players can still whisper when it is down.
 */
final class WhisperResolver {
    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration DEPARTURE_MEMORY = Duration.ofHours(1);
    private static final int MAX_DEPARTURES = 10_000;
    private static final Pattern WORD = Pattern.compile("\\H+");

    private final RecipientRegistry registry;
    private final QualifiedNames names;
    private final Function<String, GameServerSession> gameServers;
    private final Ticker ticker;

    /** When each player left, oldest first. */
    private final Map<PlayerKey, Long> departures = new LinkedHashMap<>();

    /** One way to split what was typed into a name and a message. */
    private record NameCandidate(String typedName, String bareName, PlayerKey playerKey, String text) {}

    WhisperResolver(
            RecipientRegistry registry,
            QualifiedNames names,
            Function<String, GameServerSession> gameServers,
            Ticker ticker) {
        this.registry = registry;
        this.names = names;
        this.gameServers = gameServers;
        this.ticker = ticker;
    }

    void recordDeparture(ChatMember member) {
        departures.remove(member.playerKey());
        departures.put(member.playerKey(), ticker.nanoTime());
        if (departures.size() > MAX_DEPARTURES) {
            departures.remove(departures.keySet().iterator().next());
        }
    }

    /**
     * Yields the whisper with the full name and the remaining text, or fails with a {@link RequestRefusedException}.
     */
    CompletableFuture<Wire.Say> resolve(ChatMember speaker, Wire.Say say, long deadlineNanos) {
        RequestRefusedException.refuseIf(ChatLineSyntax.addressProblem(say.getPlayer()));
        List<NameCandidate> candidates = candidates(speaker, say);
        return accountsAmong(candidates, deadlineNanos).thenApply(accounts -> {
            NameCandidate chosen = choose(speaker, candidates, accounts);
            return say.toBuilder()
                    .setPlayer(chosen.typedName())
                    .setText(chosen.text())
                    .build();
        });
    }

    /** Shortest name first, and one for each distinct name. */
    private List<NameCandidate> candidates(ChatMember speaker, Wire.Say say) {
        String first = UntrustedText.clean(say.getPlayer());
        String text = UntrustedText.clean(say.getText());
        var byKey = new LinkedHashMap<PlayerKey, NameCandidate>();
        Matcher word = WORD.matcher(text);
        int end = 0;
        do {
            String typedName = (first + " " + text.substring(0, end)).strip();
            if (end > 0 && ChatLineSyntax.addressProblem(typedName).isPresent()) {
                break;
            }
            Wire.ChatLine.Name name = names.parse(typedName, speaker.creator);
            PlayerKey playerKey = names.keyOf(name, speaker.creator);
            byKey.putIfAbsent(playerKey, new NameCandidate(typedName, name.getName(), playerKey, text.substring(end)));
            end = word.find() ? word.end() : -1;
        } while (end > 0);
        return List.copyOf(byKey.values());
    }

    private CompletableFuture<Set<PlayerKey>> accountsAmong(List<NameCandidate> candidates, long deadlineNanos) {
        Map<String, List<String>> absentByServer = candidates.stream()
                .filter(candidate -> registry.withKey(candidate.playerKey()).isEmpty())
                .filter(candidate ->
                        UntrustedText.nameProblem(candidate.bareName()).isEmpty())
                .collect(Collectors.groupingBy(
                        candidate -> candidate.playerKey().server(),
                        Collectors.mapping(NameCandidate::bareName, Collectors.toList())));
        long deadline = Math.min(deadlineNanos, ticker.nanoTime() + LOOKUP_TIMEOUT.toNanos());
        var accounts = new HashSet<PlayerKey>();
        var lookups = new ArrayList<CompletableFuture<?>>();
        absentByServer.forEach((server, absent) -> lookups.add(gameServers
                .apply(server)
                .ask(
                        Inner.Ask.newBuilder()
                                .setAccounts(Inner.Ask.Accounts.newBuilder().addAllNames(absent)),
                        deadline)
                .exceptionally(unanswered -> Inner.Reply.getDefaultInstance())
                .thenAccept(
                        reply -> reply.getAccountsList().forEach(name -> accounts.add(PlayerKey.of(server, name))))));
        return CompletableFuture.allOf(lookups.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> accounts);
    }

    /** With no match, picks the first word. Delivering to it then reports that there is no such player. */
    private NameCandidate choose(ChatMember speaker, List<NameCandidate> candidates, Set<PlayerKey> accounts) {
        List<NameCandidate> matches = candidates.stream()
                .filter(candidate ->
                        accounts.contains(candidate.playerKey()) || isOnlineOrJustLeft(candidate.playerKey()))
                .toList();
        if (matches.size() > 1 && matches.get(0).playerKey().equals(speaker.playerKey())) {
            matches = matches.subList(1, matches.size());
        }
        if (matches.size() > 1) {
            throw RequestRefusedException.invalid(UserMessage.of(
                    "That could be for '%1$s' or for '%2$s'. Put the name in quotes: /w \"%2$s\" ...",
                    matches.get(0).typedName(), matches.get(1).typedName()));
        }
        return (matches.isEmpty() ? candidates : matches).get(0);
    }

    private boolean isOnlineOrJustLeft(PlayerKey playerKey) {
        Long left = departures.get(playerKey);
        return registry.withKey(playerKey).isPresent()
                || (left != null && ticker.nanoTime() - left < DEPARTURE_MEMORY.toNanos());
    }
}

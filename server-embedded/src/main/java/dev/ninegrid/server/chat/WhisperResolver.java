package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.Denial;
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
 * Decides where the name ends in a whisper that was typed without quotes. {@code /w Sunny Finch hi} may be for Sunny
 * or for Sunny Finch. It is delivered if only one of them exists, and refused if both do, since a wrong guess would
 * give a private line to a stranger.
 *
 * <p>A player exists who is on, has left recently, or has an account. Only the game server knows the accounts. While it
 * cannot answer, the other two decide, so that players can still whisper when it is down.
 */
final class WhisperResolver {
    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration DEPARTURE_MEMORY = Duration.ofHours(1);
    private static final int MAX_DEPARTURES = 10_000;
    private static final Pattern WORD = Pattern.compile("\\H+");

    private final Register register;
    private final Names names;
    private final Function<String, Host> hosts;
    private final Ticker ticker;

    /** When each player left, oldest first. */
    private final Map<Handle, Long> departures = new LinkedHashMap<>();

    /** One way to split what was typed into a name and a message. */
    private record Candidate(String typedName, String bareName, Handle handle, String text) {}

    WhisperResolver(Register register, Names names, Function<String, Host> hosts, Ticker ticker) {
        this.register = register;
        this.names = names;
        this.hosts = hosts;
        this.ticker = ticker;
    }

    void noteDeparture(Member member) {
        departures.remove(member.handle());
        departures.put(member.handle(), ticker.nanoTime());
        if (departures.size() > MAX_DEPARTURES) {
            departures.remove(departures.keySet().iterator().next());
        }
    }

    /** Gives the whisper with its whole name and the remaining text, or fails with a {@link Denial}. */
    CompletableFuture<Wire.Say> resolve(Member speaker, Wire.Say say, long deadlineNanos) {
        Denial.refuseIf(ChatText.addressProblem(say.getPlayer()));
        List<Candidate> candidates = candidates(speaker, say);
        return accountsAmong(candidates, deadlineNanos).thenApply(accounts -> {
            Candidate chosen = choose(speaker, candidates, accounts);
            return say.toBuilder()
                    .setPlayer(chosen.typedName())
                    .setText(chosen.text())
                    .build();
        });
    }

    /** Shortest name first, and one for each distinct name. */
    private List<Candidate> candidates(Member speaker, Wire.Say say) {
        String first = PlayerText.clean(say.getPlayer());
        String text = PlayerText.clean(say.getText());
        var byHandle = new LinkedHashMap<Handle, Candidate>();
        Matcher word = WORD.matcher(text);
        int end = 0;
        do {
            String typedName = (first + " " + text.substring(0, end)).strip();
            if (end > 0 && ChatText.addressProblem(typedName).isPresent()) {
                break;
            }
            Wire.ChatLine.Name name = names.read(typedName, speaker.creator);
            Handle handle = names.handleOf(name, speaker.creator);
            byHandle.putIfAbsent(handle, new Candidate(typedName, name.getName(), handle, text.substring(end)));
            end = word.find() ? word.end() : -1;
        } while (end > 0);
        return List.copyOf(byHandle.values());
    }

    private CompletableFuture<Set<Handle>> accountsAmong(List<Candidate> candidates, long deadlineNanos) {
        Map<String, List<String>> absentByServer = candidates.stream()
                .filter(candidate -> register.called(candidate.handle()).isEmpty())
                .filter(candidate ->
                        PlayerText.nameProblem(candidate.bareName()).isEmpty())
                .collect(Collectors.groupingBy(
                        candidate -> candidate.handle().server(),
                        Collectors.mapping(Candidate::bareName, Collectors.toList())));
        long deadline = Math.min(deadlineNanos, ticker.nanoTime() + LOOKUP_TIMEOUT.toNanos());
        var accounts = new HashSet<Handle>();
        var lookups = new ArrayList<CompletableFuture<?>>();
        absentByServer.forEach((server, absent) -> lookups.add(hosts.apply(server)
                .ask(
                        Inner.Ask.newBuilder()
                                .setAccounts(Inner.Ask.Accounts.newBuilder().addAllNames(absent)),
                        deadline)
                .exceptionally(unanswered -> Inner.Reply.getDefaultInstance())
                .thenAccept(reply -> reply.getAccountsList().forEach(name -> accounts.add(Handle.of(server, name))))));
        return CompletableFuture.allOf(lookups.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> accounts);
    }

    /** With no match it is the first word, whose delivery then says that there is no such player. */
    private Candidate choose(Member speaker, List<Candidate> candidates, Set<Handle> accounts) {
        List<Candidate> matches = candidates.stream()
                .filter(candidate -> accounts.contains(candidate.handle()) || isOnOrJustLeft(candidate.handle()))
                .toList();
        if (matches.size() > 1 && matches.get(0).handle().equals(speaker.handle())) {
            matches = matches.subList(1, matches.size());
        }
        if (matches.size() > 1) {
            throw Denial.invalid("That could be for '%1$s' or for '%2$s'. Put the name in quotes: /w \"%2$s\" ..."
                    .formatted(matches.get(0).typedName(), matches.get(1).typedName()));
        }
        return (matches.isEmpty() ? candidates : matches).get(0);
    }

    private boolean isOnOrJustLeft(Handle handle) {
        Long left = departures.get(handle);
        return register.called(handle).isPresent()
                || (left != null && ticker.nanoTime() - left < DEPARTURE_MEMORY.toNanos());
    }
}

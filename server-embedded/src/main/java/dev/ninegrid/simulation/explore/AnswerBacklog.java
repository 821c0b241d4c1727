package dev.ninegrid.simulation.explore;

import dev.ninegrid.simulation.step.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The answers that players have seen in dialogs, and that have not worked yet in this run. A player comes back for one
 * that they passed over, and for a refused one once they have much more of something, since it may have a price.
 */
final class AnswerBacklog {
    private static final int MAX_TRIES = 10;

    private final StepStatistics statistics;
    private final Map<Key, Entry> entries = new LinkedHashMap<>();

    private record Key(String player, String answer) {}

    /** @param path the steps that open the dialog, and then the answer */
    private record Entry(List<Candidate> path, PlayerSnapshot lastSeen) {}

    AnswerBacklog(StepStatistics statistics) {
        this.statistics = statistics;
    }

    /** @param episode the player's steps that have led to these answers */
    void note(List<Candidate> episode, List<Candidate> answers, PlayerSnapshot state) {
        if (episode.isEmpty() || episode.get(0).step().isAnswer()) {
            return;
        }
        for (Candidate answer : answers) {
            if (answer.step() instanceof Step.Choose choice) {
                List<Candidate> path =
                        Stream.concat(episode.stream(), Stream.of(answer)).toList();
                entries.put(new Key(choice.player(), answer.key()), new Entry(path, state));
            }
        }
    }

    /** The answers on the player's map that are worth a visit now. */
    List<Candidate> dueFor(String player, PlayerSnapshot state) {
        return entries.entrySet().stream()
                .filter(entry -> entry.getKey().player().equals(player)
                        && isDue(entry.getKey().answer(), entry.getValue().lastSeen(), state))
                .map(entry -> entry.getValue().path())
                .map(path -> path.get(path.size() - 1))
                .toList();
    }

    private boolean isDue(String answer, PlayerSnapshot lastSeen, PlayerSnapshot state) {
        int tries = statistics.tries(answer);
        return lastSeen.map().equals(state.map())
                && !statistics.wasAccepted(answer)
                && (tries == 0 || (tries < MAX_TRIES && state.doubledSince(lastSeen)));
    }

    /** Removes an answer that is due until the player sees it again, and returns the steps that give it. */
    List<Candidate> take(String player, Candidate answer) {
        return Objects.requireNonNull(entries.remove(new Key(player, answer.key())))
                .path();
    }
}

package dev.ninegrid.server.rerun;

import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.recording.ExternalValueCodec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers a zone's questions from a recording, and computes the answers that the recording does not have. */
final class RecordedInputs implements ExternalInputs {
    private final Supplier<RuleSet> rules;
    private final Consumer<String> notes;

    /** The questions that the recorded zone asked during the current step, and that this one has not asked yet. */
    private final Map<Topic, Deque<Tape.Question>> unasked = new HashMap<>();

    private final Map<Long, Request<?>> awaited = new HashMap<>();
    private final List<Request<?>> unrecorded = new ArrayList<>();
    private boolean isSameMap;

    private record Topic(Tape.Source source, long key) {}

    private record Request<T>(
            Source source, Supplier<CompletableFuture<T>> start, Consumer<CompletableFuture<T>> then) {
        @SuppressWarnings(
                "unchecked") // A source has values of one type. A wrong one from zone.async fails its handler.
        ZoneEvent completedBy(long id, Optional<CompletableFuture<Object>> recorded) {
            CompletableFuture<T> result =
                    recorded.map(value -> (CompletableFuture<T>) value).orElseGet(start);
            return new ZoneEvent.RequestCompleted(id, source, result, () -> then.accept(result));
        }
    }

    /** The zone's workers must run their jobs on the calling thread. */
    RecordedInputs(Supplier<RuleSet> rules, Consumer<String> notes) {
        this.rules = rules;
        this.notes = notes;
    }

    /** Paths that were found on another map are not used, but each search still takes as long as it did. */
    void setSameMap(boolean same) {
        isSameMap = same;
    }

    /** Call before each step. */
    void expect(List<Tape.Question> questions) {
        unasked.clear();
        for (Tape.Question question : questions) {
            unasked.computeIfAbsent(new Topic(question.getSource(), question.getKey()), first -> new ArrayDeque<>())
                    .add(question);
        }
    }

    /** Call before a checkpoint is restored. Of two requests for the same thing, only the newer is still wanted. */
    void expectAgain(List<Tape.Question> pending) {
        var newestFirst = new ArrayList<>(pending);
        Collections.reverse(newestFirst);
        expect(newestFirst);
    }

    private Tape.@Nullable Question take(Source source, long key) {
        Deque<Tape.Question> questions = unasked.get(new Topic(ExternalValueCodec.encode(source), key));
        return questions == null ? null : questions.poll();
    }

    private Optional<CompletableFuture<Object>> decode(Source source, Tape.ExternalValue value) {
        return value.hasRoute() && !isSameMap
                ? Optional.empty()
                : ExternalValueCodec.decode(source, value, rules.get());
    }

    @Override
    @SuppressWarnings("unchecked") // A source has values of one type.
    public <T> T read(Source source, long key, Supplier<T> compute) {
        return Optional.ofNullable(take(source, key))
                .flatMap(question -> decode(source, question.getValue()))
                .map(recorded -> (T) recorded.join())
                .orElseGet(compute);
    }

    @Override
    public <T> void request(
            Source source, long key, Supplier<CompletableFuture<T>> start, Consumer<CompletableFuture<T>> then) {
        Tape.Question question = take(source, key);
        var request = new Request<>(source, start, then);
        if (question != null) {
            awaited.put(question.getRequest(), request);
            return;
        }
        unrecorded.add(request);
        if (source == Source.ASYNC) {
            notes.accept("The rules started zone.async work or a ranking that the recording does not have,"
                    + " so it was computed.");
        }
    }

    /** Empty if this run has not made that request. */
    Optional<ZoneEvent> complete(Tape.Step.Result result) {
        Request<?> request = awaited.remove(result.getRequest());
        if (request == null) {
            return Optional.empty();
        }
        Optional<CompletableFuture<Object>> recorded = decode(request.source(), result.getValue());
        if (recorded.isEmpty() && request.source() == Source.ASYNC) {
            notes.accept(
                    "A result of zone.async is not plain data, or does not fit these rules, so its work ran again.");
        }
        return Optional.of(request.completedBy(result.getRequest(), recorded));
    }

    /** Computes the results of the requests that the recorded zone never made. */
    List<ZoneEvent> completeUnrecorded() {
        List<Request<?>> due = List.copyOf(unrecorded);
        unrecorded.clear();
        return due.stream()
                .map(request -> request.completedBy(0, Optional.empty()))
                .toList();
    }
}

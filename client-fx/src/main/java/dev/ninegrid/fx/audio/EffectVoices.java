package dev.ninegrid.fx.audio;

import dev.ninegrid.game.sound.WavFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The sound effects that are playing. It limits their number and the repeats of each, in favour of the loudest. */
final class EffectVoices {
    static final int MAX_VOICES = 24;
    static final int MAX_OF_ONE_SOUND = 4;

    /** Copies that start closer together than this are heard as one sound, only louder. */
    private static final double MIN_REPEAT_SECONDS = 0.06;

    private static final double STOP_SECONDS = 0.01;

    /** How fast a playing effect loses its priority, so that the tail of an old one gives way to a new one. */
    private static final double PRIORITY_HALF_LIFE_SECONDS = 0.5;

    private final List<Playing> playing = new ArrayList<>();
    private final List<Playing> stopping = new ArrayList<>();
    private double nowSeconds;

    /** An effect that is to start. */
    record Request(WavFile sound, double gain, double pan) {}

    private record Playing(Request request, Voice voice, double startSeconds) {}

    void start(Request request) {
        List<Playing> copies = playing.stream()
                .filter(other -> other.request().sound().equals(request.sound()))
                .toList();
        List<Playing> simultaneous =
                copies.stream().filter(copy -> ageOf(copy) < MIN_REPEAT_SECONDS).toList();
        boolean admitted;
        if (!simultaneous.isEmpty()) {
            admitted = request.gain() > simultaneous.get(0).request().gain() && evict(simultaneous, request);
        } else if (copies.size() >= MAX_OF_ONE_SOUND) {
            admitted = evict(copies, request);
        } else {
            admitted = playing.size() < MAX_VOICES || evict(playing, request);
        }
        if (admitted) {
            var samples =
                    new Resampler(request.sound().newReader(), request.sound().sampleRate(), false);
            playing.add(new Playing(request, new Voice(samples, request.pan()), nowSeconds));
        }
    }

    /** Stops the least important of these voices, unless it is more important than the new effect. */
    private boolean evict(List<Playing> candidates, Request request) {
        Playing weakest = candidates.stream()
                .min(Comparator.comparingDouble(this::priorityOf))
                .orElseThrow();
        if (priorityOf(weakest) >= request.gain()) {
            return false;
        }
        playing.remove(weakest);
        if (ageOf(weakest) > 0) {
            weakest.voice().fadeOut(STOP_SECONDS);
            stopping.add(weakest);
        }
        return true;
    }

    private double priorityOf(Playing effect) {
        return effect.request().gain() * Math.pow(0.5, ageOf(effect) / PRIORITY_HALF_LIFE_SECONDS);
    }

    private double ageOf(Playing effect) {
        return nowSeconds - effect.startSeconds();
    }

    void addTo(float[] mix, float[] scratch, double volume) {
        for (List<Playing> effects : List.of(playing, stopping)) {
            effects.forEach(effect ->
                    effect.voice().addTo(mix, scratch, effect.request().gain() * volume));
            effects.removeIf(effect -> effect.voice().hasEnded());
        }
        nowSeconds += Mixer.BLOCK_SECONDS;
    }
}
